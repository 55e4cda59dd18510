// The `verify` job: replays the ledger, to see whether any journey has lost a kill.
import { rm } from 'node:fs/promises';
import { Lab } from '../audit/lab.js';
import { isEmptySuite, Slots } from '../audit/slots.js';
import { touchSince } from '../audit/touch.js';
import { locate, withKillsAt } from '../audit/verify/entries.js';
import { Heirs } from '../audit/verify/heirs.js';
import { replayKill } from '../audit/verify/replay.js';
import type { Located, Replayed, Verification } from '../audit/verify/verification.js';
import { type Kill, pathOf } from '../ledger/kill.js';
import { readLedger, writeKill } from '../ledger/ledger.js';
import { findBase } from '../project/base.js';
import { type RunnerName, runnerNames } from '../project/config-schema.js';
import { openProject, type Project, waylayPath } from '../project/project.js';
import { groupBy } from '../report/tally.js';
import { switchFiles } from '../trials/sites.js';
import { onStage, type StageOptions } from '../trials/stage.js';
import { inWorkspace, type JourneyOptions } from './workspace.js';

export interface VerifyOptions extends JourneyOptions {
  /** Read the ledger from the merge base with this, and replay only what the change touches. */
  readonly base?: string;
  /** Record the losses as made on purpose, and move the kills of renamed journeys. */
  readonly accept?: boolean;
  readonly reason?: string;
}

/** Resolves to undefined if it is interrupted. It changes the ledger only with `accept`. */
export async function verify(options: VerifyOptions = {}): Promise<Verification | undefined> {
  const began = performance.now();
  const project = await openProject(options.cwd);
  const base = options.base === undefined ? undefined : await findBase(project.repository, options.base);
  const current = readLedger(project).kills;
  const ledger = base ? await withKillsAt(project, base.commit, current) : current;
  const standing = ledger.filter(({ lossAccepted }) => !lossAccepted);
  const touched = base ? await touchedKills(project, base.commit, standing) : standing;
  const located = locate(project, touched);
  const live = touched.filter(({ mutant }) => located.has(mutant.id));

  const runner = options.runner ?? (options.command === undefined ? runnerOf(project, live) : undefined);
  const found =
    live.length === 0
      ? []
      : await inWorkspace({ ...options, runner }, async (workspace) => {
          const heirs = new Heirs(project, ledger, base?.commit ?? 'HEAD');
          const replayed = await replayAll(live, located, heirs, workspace.stageOptions(), options.exact ?? false);
          return replayed && workspace.redact(replayed);
        });
  if (!found) return undefined;

  const stale = touched
    .filter((kill) => !located.has(kill.mutant.id))
    .map((kill): Replayed => ({ kill, status: 'stale' }));
  if (options.accept) for (const replayed of found) await accept(project, replayed, options.reason);
  const left = {
    untouched: standing.length - touched.length,
    accepted: ledger.length - standing.length,
    otherRunners: live.length - found.length,
  };
  const ms = Math.round(performance.now() - began);
  return { base, replayed: [...found, ...stale], left, accepted: options.accept ?? false, ms };
}

/** Those of touched journeys, those that lean on one, and those whose own file of the app has changed. */
async function touchedKills(project: Project, commit: string, kills: readonly Kill[]): Promise<Kill[]> {
  const touch = await touchSince(project, commit);
  const files = touch.among(kills.map(({ journey }) => journey.file));
  const ids = new Set(kills.flatMap(({ journey }) => (files.has(journey.file) ? journey.id : [])));
  return kills.filter(({ sequence, mutant }) => touch.changed.has(mutant.file) || sequence.some((id) => ids.has(id)));
}

/** Where the config names none, the runner that made the kills is the one to replay them. */
function runnerOf({ config }: Project, kills: readonly Kill[]): RunnerName | undefined {
  const used = runnerNames.filter((name) => kills.some(({ journey }) => journey.runner === name));
  return config.runner || config.suites || config.command ? undefined : used[0];
}

async function replayAll(
  all: readonly Kill[],
  located: ReadonlyMap<string, Located>,
  heirs: Heirs,
  options: StageOptions,
  exact: boolean,
): Promise<Replayed[] | undefined> {
  const { project, suites, onProgress } = options;
  const kills = all.filter(({ journey }) => suites.some(({ runner }) => runner === journey.runner));
  const whereIs = (kill: Kill): Located => located.get(kill.mutant.id) as Located;
  const byFile = groupBy(new Set(kills.map(whereIs)), ({ mutant }) => mutant.file);
  const switched = switchFiles(
    [...byFile].map(([path, own]) => ({ path, source: own[0].source, mutants: own.map(({ mutant }) => mutant) })),
  );
  const sites = new Map(switched.sites.map((site) => [site.mutant.id, site]));
  if (kills.length === 0) return [];

  return onStage(options, async (stage) => {
    const slots = await Slots.open({ project, stage, files: switched.files, onProgress });
    const lab = new Lab(slots, slots.survey.map, exact, []);
    await slots.growFor(2000 * kills.length);
    const replayed = new Map<Kill, Replayed>();
    const began = performance.now();
    await slots.each(kills, async (kill) => {
      const [done, total] = [replayed.size, kills.length];
      onProgress({
        kind: 'judging',
        done,
        total,
        msLeft: ((performance.now() - began) / (done || 1)) * (total - done),
      });
      const site = sites.get(kill.mutant.id);
      replayed.set(kill, site ? await replayKill(kill, site, whereIs(kill), lab, heirs) : { kill, status: 'stale' });
    });
    return kills.map((kill) => replayed.get(kill) as Replayed);
  }).catch((error) => {
    if (!isEmptySuite(error)) throw error;
    return kills.map((kill): Replayed => ({ kill, status: 'lost', why: 'gone', ...whereIs(kill) }));
  });
}

async function accept(project: Project, replayed: Replayed, reason: string | undefined): Promise<void> {
  const { kill } = replayed;
  if (replayed.status === 'lost') await writeKill(project, { ...kill, lossAccepted: { reason } });
  if (replayed.status !== 'held' || !replayed.heir) return;
  const { id, runner, file, project: name, titlePath } = replayed.heir;
  const journey = { id, runner, file, project: name, titlePath: [...titlePath] };
  await writeKill(project, { ...kill, journey, sequence: [...(replayed.sequence ?? [id])] });
  await rm(waylayPath(project, pathOf(kill)), { force: true });
}
