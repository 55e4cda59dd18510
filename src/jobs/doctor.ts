// The `doctor` job: each thing that a run needs, checked in the order in which a run would need it.

import { loadRules } from '../arid/index.js';
import { sumBy } from '../base/collections.js';
import { WaylayError } from '../base/errors.js';
import { count, duration } from '../base/text.js';
import { withEngine } from '../engine/engine.js';
import { sharedBetweenTwins } from '../engine/parallel.js';
import { noProbeHit } from '../judge/unreached.js';
import { readLedger } from '../ledger/ledger.js';
import { loadCheckFiles } from '../mapping/load-checks.js';
import { isUsable } from '../mapping/map.js';
import { journeyName } from '../model/journey.js';
import { findChange } from '../project/changes.js';
import { findConfig } from '../project/config.js';
import { type JourneyOptions, type Session, withSession } from '../session/session.js';

export interface Check {
  readonly status: 'ok' | 'warning' | 'failed';
  readonly message: string;
  readonly remedy?: string;
}

export interface DoctorOptions extends JourneyOptions {
  readonly base?: string;
  /** `false` starts nothing. */
  readonly suite?: boolean;
}

const ok = (message: string): Check => ({ status: 'ok', message });
const warning = (message: string, remedy?: string): Check => ({ status: 'warning', message, remedy });

export function doctor(options: DoctorOptions): Promise<Check[]> {
  return withSession(options, async (session) => {
    const { project } = session;
    const config = findConfig(project.dir);
    const steps: (() => Promise<Check[]>)[] = [
      async () => [ok(config ? `${config} is valid.` : 'There is no waylay config, and most projects need none.')],
      async () => {
        const { base, files } = await findChange(project, { base: options.base });
        return [ok(`The base is ${base?.ref}, and ${count(files.length, 'source file')} changed since it.`)];
      },
      async () => {
        await loadRules(project);
        return [
          ok(`The rules and the ledger open. The ledger has ${count(readLedger(project).kills.length, 'kill')}.`),
        ];
      },
      () => checkSuite(session, options.suite !== false),
    ];
    const checks: Check[] = [];
    for (const step of steps) checks.push(...(await step().catch(asFailedCheck)));
    return checks;
  });
}

function asFailedCheck(error: unknown): Check[] {
  if (error instanceof WaylayError) return [{ status: 'failed', message: error.message, remedy: error.remedy }];
  throw error;
}

/** Runs the suite once on a twin whose files only report that they load. */
async function checkSuite(session: Session, start: boolean): Promise<Check[]> {
  const { project } = session;
  const context = session.engineContext();
  if (!start) return [ok('The runner is installed, in a version that waylay supports.')];
  const files = await loadCheckFiles(project, []);
  const instrumented = { files, sites: [], unplaced: new Map() };
  const mapping = await withEngine(context, { instrumented }, (engine) => engine.map().then(() => engine.mapping));
  const { journeys, loaded } = mapping.map;
  if (loaded.size === 0) throw noProbeHit();
  const usable = journeys.filter(isUsable);
  const ms = sumBy(usable, (journey) => journey.ms);
  const shared = sharedBetweenTwins(mapping, project.config);
  return [
    ok(`The twin starts, and ${usable.length} of ${count(journeys.length, 'journey')} pass on it, in ${duration(ms)}.`),
    ok(
      `The probes report: the journeys load ${loaded.size} of the ${count(files.length, 'file')} that were given one.`,
    ),
    ...mapping.warnings.map((message) => warning(message)),
    ...journeys
      .filter(({ standing }) => standing !== 'sound' && standing !== 'skipped')
      .map(({ journey, standing }) =>
        warning(`"${journeyName(journey)}" in ${journey.file}: ${standing.replaceAll('-', ' ')}.`),
      ),
    shared
      ? warning(
          `Only one slot can run, since two twins would share ${shared}.`,
          'Give each its own with {slot} and {port} in waylay.config.',
        )
      : ok('Several slots can run side by side.'),
  ];
}
