// `--checks`: pushes each mutant, as plain source, through the project's other checks, and finds the first that stops it.
import { dirname } from 'node:path';
import { WaylayError } from '../errors.js';
import { applyEdit } from '../plan/edit/apply.js';
import type { Config } from '../project/config-schema.js';
import { git } from '../project/git.js';
import type { CheckRow, CheckTable, ReportedFile } from '../report/report.js';
import { isInfrastructure } from '../runners/infrastructure.js';
import { plainSources } from '../trials/sites.js';
import { onStage, type StageOptions } from '../trials/stage.js';
import { describeExit, within } from '../twin/processes.js';
import { lastLines } from '../twin/server.js';
import { Twin, type Variant } from '../twin/twin.js';

type Check = NonNullable<Config['checks']>[number];

interface CheckRun {
  readonly ms: number;
  /** Absent if it passed. */
  readonly failure?: string;
}

type RunCheck = (check: Check, variant: Variant, limitMs: number) => Promise<CheckRun>;

const plain = plainSources as Variant;
const longestCheckMs = 30 * 60_000;

export function checksOf(config: Config): readonly Check[] {
  if (config.checks?.length) return config.checks;
  throw new WaylayError(
    '--checks needs the checks, and the config lists none.',
    'Add them to waylay.config, as in "checks": { "types": "tsc --noEmit", "lint": "eslint ." }.',
  );
}

/** Resolves to undefined if the signal ends it first. */
export function pushThroughChecks(
  options: StageOptions,
  files: readonly ReportedFile[],
): Promise<CheckTable | undefined> {
  const { log, onProgress } = options;
  const project = { ...options.project, config: { ...options.project.config, reset: undefined } };
  return onStage(options, async ({ tree }) => {
    onProgress({ kind: 'phase', message: "Pushing the mutants through the project's checks" });
    const twin = await Twin.create({ project, tree, runDir: dirname(tree.dir), slot: 0 }, log);
    // Some checks ask git which files there are.
    await git(twin.dir, 'read-tree', 'HEAD').catch(() => {});
    const close = (): void => twin.channel.close();
    options.signal?.addEventListener('abort', close);

    return tableOf(checksOf(twin.config), files, async ({ command }, variant, limitMs) => {
      options.signal?.throwIfAborted();
      await twin.start(variant, [], true);
      const began = performance.now();
      // With CI set, test runners end rather than watch.
      const started = twin.processes.start({ command, cwd: twin.dir, env: { CI: process.env.CI ?? 'true' } });
      started.child.stdin?.end();
      const exit = await within(limitMs, started.exited);
      const ms = Math.round(performance.now() - began);
      await started.stop();
      log.debug({ command, variant: variant.key, ms, ...exit }, 'check ended');
      if (exit?.code === 0) return { ms };
      return {
        ms,
        failure: `It ${exit ? describeExit(exit) : 'did not end'}.\n${twin.asProject(lastLines(started.tail()))}`,
      };
    }).finally(close);
  });
}

async function tableOf(given: readonly Check[], files: readonly ReportedFile[], run: RunCheck): Promise<CheckTable> {
  const setAside: CheckTable['setAside'][number][] = [];
  let sound: (Check & { ms: number })[] = [];
  for (const check of given) {
    const { ms, failure } = await run(check, plain, longestCheckMs);
    if (failure) setAside.push({ name: check.name, why: 'fails', message: failure });
    else sound.push({ ...check, ms });
  }
  sound.sort((a, b) => a.ms - b.ms);

  /** A check stops a mutant if it fails with it, passes without it, and fails with it again. */
  async function stopOf(variant: Variant): Promise<CheckRow['stop']> {
    for (const check of sound) {
      const limitMs = 5 * check.ms + 20_000;
      const { ms, failure } = await run(check, variant, limitMs);
      if (!failure) continue;
      const control = await run(check, plain, limitMs);
      const holds = !control.failure && (await run(check, variant, limitMs)).failure;
      if (holds && !isInfrastructure(holds)) return { by: 'check', name: check.name, ms };
      setAside.push({ name: check.name, why: 'flaky', message: control.failure ?? failure });
      sound = sound.filter((other) => other !== check);
    }
    return undefined;
  }

  const mutants = files.flatMap(({ source, mutants }) =>
    mutants.filter(({ verdict }) => verdict.kind !== 'suppressed').map((mutant) => ({ mutant, source })),
  );
  const stops = new Map<string, CheckRow['stop']>();
  const isOpen = ({ mutant: { id } }: (typeof mutants)[number]): boolean =>
    !stops.has(id) || setAside.some(({ name }) => name === stops.get(id)?.name);
  // What a check stopped before it showed itself flaky gets another turn.
  for (let next = mutants.find(isOpen); next; next = mutants.find(isOpen)) {
    const { mutant, source } = next;
    stops.set(mutant.id, await stopOf({ key: mutant.id, texts: new Map([[mutant.file, applyEdit(source, mutant)]]) }));
  }

  const rows = mutants.map(({ mutant: { id, verdict, trials } }): CheckRow => {
    if (stops.get(id) || verdict.kind !== 'killed') return { mutant: id, stop: stops.get(id) };
    const ms = trials.find(({ journey, control, failure }) => journey === verdict.journey && !control && failure)?.ms;
    return { mutant: id, stop: { by: 'journeys', name: 'journeys', ms: ms ?? 0 } };
  });
  const rank = ({ stop }: CheckRow): number => (stop ? (stop.by === 'journeys' ? 1 : 2) : 0);
  return { order: sound.map(({ name, ms }) => ({ name, ms })), setAside, rows: rows.sort((a, b) => rank(a) - rank(b)) };
}
