// The `verify` job: replays the ledger, to see whether any journey has lost a kill.
import { rm } from 'node:fs/promises';
import { affectedSince } from '../audit/affected-journeys.js';
import { Observer } from '../audit/observer.js';
import { locate, withKillsAt } from '../audit/verify/entries.js';
import { RenameCandidates } from '../audit/verify/rename-candidates.js';
import { replayKill } from '../audit/verify/replay.js';
import type { Located, Replayed, Verification } from '../audit/verify/verification.js';
import { groupBy } from '../base/collections.js';
import { withEngine } from '../engine/engine.js';
import { instrumentFiles } from '../engine/instrument.js';
import type { EngineContext } from '../engine/sandbox.js';
import { type Kill, pathOf } from '../ledger/kill.js';
import { readLedger, writeKill } from '../ledger/ledger.js';
import { isEmptySuite } from '../mapping/map-suite.js';
import { findBase } from '../project/base.js';
import { type RunnerName, runnerNames } from '../project/config-schema.js';
import { openProject, type Project, waylayPath } from '../project/project.js';
import { withBudget } from '../session/budget.js';
import { type JourneyOptions, withSession } from '../session/session.js';

export interface VerifyOptions extends JourneyOptions {
  /** Read the ledger from the merge base with this, and replay only what the change touches. */
  readonly base?: string;
  /** Record the losses as made on purpose, and move the kills of renamed journeys. */
  readonly accept?: boolean;
  readonly reason?: string;
}

/** It changes the ledger only with `accept`. */
export async function verify(options: VerifyOptions = {}): Promise<Verification> {
  const began = performance.now();
  const project = await openProject(options.cwd);
  const base = options.base === undefined ? undefined : await findBase(project.repository, options.base);
  const current = readLedger(project).kills;
  const ledger = base ? await withKillsAt(project, base.commit, current) : current;
  const standing = ledger.filter(({ lossAccepted }) => !lossAccepted);
  const touched = base ? await touchedKills(project, base.commit, standing) : standing;
  const located = await locate(project, touched, withBudget(options.signal, undefined));
  const live = touched.filter(({ mutant }) => located.has(mutant.id));

  const runner = options.runner ?? (options.command === undefined ? runnerOf(project, live) : undefined);
  const found =
    live.length === 0
      ? []
      : await withSession({ ...options, runner }, async (session) => {
          const renames = new RenameCandidates(project, ledger, base?.commit ?? 'HEAD');
          return replayAll(live, located, renames, session.engineContext(), options.exact ?? false);
        });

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

/** Those of touched journeys, those whose proof has one, and those whose own file of the app has changed. */
async function touchedKills(project: Project, commit: string, kills: readonly Kill[]): Promise<Kill[]> {
  const affected = await affectedSince(project, commit);
  const files = affected.among(kills.map(({ journey }) => journey.file));
  const ids = new Set(kills.flatMap(({ journey }) => (files.has(journey.file) ? journey.id : [])));
  return kills.filter(
    ({ sequence, mutant }) => affected.changed.has(mutant.file) || sequence.some((id) => ids.has(id)),
  );
}

/** Where the config names none, the runner that made the kills is the one to replay them. */
function runnerOf({ config }: Project, kills: readonly Kill[]): RunnerName | undefined {
  const used = runnerNames.filter((name) => kills.some(({ journey }) => journey.runner === name));
  return config.runner || config.suites || config.command ? undefined : used[0];
}

async function replayAll(
  all: readonly Kill[],
  located: ReadonlyMap<string, Located>,
  renames: RenameCandidates,
  options: EngineContext,
  exact: boolean,
): Promise<Replayed[]> {
  const { suites, onProgress } = options;
  const kills = all.filter(({ journey }) => suites.some(({ runner }) => runner === journey.runner));
  const whereIs = (kill: Kill): Located => located.get(kill.mutant.id) as Located;
  const byFile = groupBy(new Set(kills.map(whereIs)), ({ mutant }) => mutant.file);
  const instrumented = await instrumentFiles(
    [...byFile].map(([path, own]) => ({ path, source: own[0].source, mutants: own.map(({ mutant }) => mutant) })),
    options,
  );
  const sites = new Map(instrumented.sites.map((site) => [site.mutant.id, site]));
  if (kills.length === 0) return [];

  return withEngine(options, { instrumented, exact }, async (engine) => {
    await engine.map({ stored: true });
    engine.addSlotsFor(kills.map(() => 2000));
    const observer = new Observer(engine);
    const replayed = new Map<Kill, Replayed>();
    const began = performance.now();
    await engine.each(kills, async (kill) => {
      const [done, total] = [replayed.size, kills.length];
      onProgress({
        kind: 'judging',
        done,
        total,
        msLeft: ((performance.now() - began) / (done || 1)) * (total - done),
      });
      const site = sites.get(kill.mutant.id);
      replayed.set(
        kill,
        site ? await replayKill(kill, site, whereIs(kill), observer, renames) : { kill, status: 'stale' },
      );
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
  if (replayed.status !== 'held' || !replayed.renamedTo) return;
  const { id, runner, file, project: name, titlePath } = replayed.renamedTo;
  const journey = { id, runner, file, project: name, titlePath: [...titlePath] };
  await writeKill(project, { ...kill, journey, sequence: [...(replayed.sequence ?? [id])] });
  await rm(waylayPath(project, pathOf(kill)), { force: true });
}
