// `--checks`: pushes each mutant, as plain source, through the project's other checks, and finds the first that stops it.
import { dirname } from 'node:path';
import { orAbort } from '../base/abort.js';
import { WaylayError } from '../base/errors.js';
import { type EngineContext, withSandbox } from '../engine/sandbox.js';
import type { CheckRow, CheckTable, Report, ReportedFile } from '../model/report.js';
import type { Config } from '../project/config-schema.js';
import { countMutants } from '../report/wording.js';
import { isInfrastructure } from '../runners/infrastructure.js';
import { wasInterrupted } from '../session/budget.js';
import type { Session } from '../session/session.js';
import { ReachableHosts } from '../slot/reachable-hosts.js';
import { plainSources } from '../slot/sites.js';
import { applyEdit } from '../syntax/edit/apply.js';
import type { Variant } from '../twin/builds.js';
import { describeExit, within } from '../twin/processes.js';
import { lastLines } from '../twin/server.js';
import { Twin } from '../twin/twin.js';

type Check = NonNullable<Config['checks']>[number];

interface CheckRun {
  readonly ms: number;
  /** Absent if it passed. */
  readonly failure?: string;
}

type RunCheck = (check: Check, variant: Variant, limitMs: number) => Promise<CheckRun>;

const plain = plainSources as Variant;
const longestCheckMs = 30 * 60_000;

export function assertChecksConfigured(config: Config): void {
  if (config.checks?.length) return;
  throw new WaylayError(
    '--checks needs the checks, and the config lists none.',
    'Add them to waylay.config, as in "checks": { "types": "tsc --noEmit", "lint": "eslint ." }.',
  );
}

/** The report with its table of checks. */
export async function withCheckTable(session: Session, report: Report): Promise<Report> {
  const { project, log, onProgress, signal } = session;
  if (report.outcome.kind !== 'done' || countMutants(report) === 0) return report;
  try {
    return {
      ...report,
      checks: await pushThroughChecks({ project, suites: [], log, onProgress, signal }, report.files),
    };
  } catch (error) {
    if (error !== signal.reason) throw error;
    const warnings = [...report.warnings, 'The run ended before the checks did, so it has no table of them.'];
    return { ...report, warnings, outcome: wasInterrupted(signal) ? { kind: 'interrupted' } : report.outcome };
  }
}

function pushThroughChecks(options: EngineContext, files: readonly ReportedFile[]): Promise<CheckTable> {
  const { log, onProgress } = options;
  const project = { ...options.project, config: { ...options.project.config, reset: undefined } };
  return withSandbox(options, async ({ tree }) => {
    onProgress({ kind: 'phase', message: "Pushing the mutants through the project's checks" });
    const twin = await Twin.create({ project, tree, runDir: dirname(tree.dir), slot: 0 }, log);
    const hosts = new ReachableHosts(twin.channel);

    const table = tableOf(twin.config.checks ?? [], files, async ({ command }, variant, limitMs) => {
      options.signal.throwIfAborted();
      hosts.limit(variant !== plain);
      await twin.start(variant, [], true);
      const began = performance.now();
      // With CI set, test runners end rather than watch.
      const started = twin.processes.start({ command, cwd: twin.dir, env: { CI: process.env.CI ?? 'true' } });
      started.child.stdin?.end();
      const exit = await within(limitMs, started.exited);
      const ms = Math.round(performance.now() - began);
      await started.stop();
      hosts.note(twin.channel.take());
      log.debug({ command, variant: variant.key, ms, ...exit }, 'check ended');
      if (exit?.code === 0) return { ms };
      return {
        ms,
        failure: `It ${exit ? describeExit(exit) : 'did not end'}.\n${twin.asProject(lastLines(started.tail()))}`,
      };
    });
    return orAbort(table, options.signal).finally(() => twin.channel.close());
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
