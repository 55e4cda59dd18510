// Reads the ledger, and adds a run's kills to it.

import type { Report } from '../model/report.js';
import { journeysOf } from '../model/report.js';
import type { Project } from '../project/project.js';
import { listStored, readStored, writeStored } from '../project/store.js';
import { type Kill, killFormat, killOf, pathOf } from './kill.js';
import { readMisses, recordMisses } from './misses.js';

export interface Ledger {
  /** By journey, and then by mutant. */
  readonly kills: readonly Kill[];
  /** The ids of the mutants that survived or were unreached when last tried here. From the cache, so often empty. */
  readonly misses: ReadonlySet<string>;
}

export function readLedger(project: Pick<Project, 'dir'>): Ledger {
  const kills = listStored(project, 'ledger').flatMap((path) => readStored(project, path, killFormat) ?? []);
  return { kills, misses: readMisses(project) };
}

/** Adds and updates entries, and never removes one. */
export async function recordKills(project: Pick<Project, 'dir'>, report: Report): Promise<void> {
  if (report.outcome.kind !== 'done' && report.outcome.kind !== 'interrupted') return;
  const journeys = journeysOf(report);
  const mutants = report.files.flatMap((file) => file.mutants);
  const failures: unknown[] = [];
  for (const mutant of mutants) {
    if (mutant.verdict.kind !== 'killed') continue;
    const journey = journeys.get(mutant.verdict.journey);
    if (!journey) throw new Error(`The report does not list ${mutant.verdict.journey}, which killed ${mutant.id}.`);
    // One damaged entry must not cost the other kills.
    await writeKill(project, killOf(journey, mutant, mutant.verdict)).catch((error) => failures.push(error));
  }
  if (failures.length > 0) throw failures[0];
  await recordMisses(project, mutants);
}

export function writeKill(project: Pick<Project, 'dir'>, kill: Kill): Promise<void> {
  return writeStored(project, pathOf(kill), killFormat, kill);
}
