// The first run of a suite on a new twin. Where it shows that a build or a server is missing, it adds that and runs again.
import { WaylayError } from '../base/errors.js';
import type { Progress } from '../model/progress.js';
import { wasEndedFromOutside } from '../runners/infrastructure.js';
import type { JourneyRun } from '../runners/runner.js';
import type { Attempt, AttemptRequest } from '../slot/attempt.js';
import type { Slot } from '../slot/slot.js';
import { commandOf } from '../twin/recipe.js';
import { seesSources } from '../twin/split-build.js';
import { packageOf, type StartupPlan, withOwnBuild, withStaleBuilds, withStartScript } from '../twin/startup-plan.js';
import { refuseMissingBrowser, refuseRemoteApp, refuseTakenPort } from './refusals.js';

const sayHowToStart =
  'Say how to start the app with "start" and "url" in waylay.config, or with the runner\'s `webServer`.';

export interface FirstRunRequest
  extends Partial<Pick<AttemptRequest, 'journeys' | 'skippable' | 'limitMs' | 'parallel' | 'record'>> {
  /** Files that differ from what the project's last build saw. Their packages are built again first. */
  readonly edited?: readonly string[];
}

/** Runs the whole suite from cold. A red suite or a failed start is in the result, and is not thrown. */
export async function firstRun(
  slot: Slot,
  onProgress: (progress: Progress) => void,
  { edited = [], ...request }: FirstRunRequest = {},
): Promise<Attempt> {
  await refuseRemoteApp(slot);
  const { project, files } = slot.setup;
  const { scripts } = slot.suites;
  slot.startup = withBuildsOf(slot, edited) ?? slot.startup;

  async function runSuite(): Promise<Attempt> {
    const { servers } = slot;
    if (servers.length > 0 && !scripts.makesBuild && !servers.some((server) => seesSources(commandOf(server)))) {
      slot.startup = withOwnBuild(project, slot.startup);
    }
    onProgress({ kind: 'phase', message: 'Building and starting the twin' });
    return slot.attempt({
      journeys: 'all',
      start: 'cold',
      ...request,
      // With no server, one refused connection shows that the app is missing, and the other journeys would only repeat it.
      goesOn: (run) => servers.length > 0 || refusedPort(run) === undefined,
      onProgress: (done, total) => onProgress({ kind: 'mapping', done, total }),
    });
  }

  const startsNoApp = slot.servers.length === 0 && !slot.sessions.some(({ hasSetup }) => hasSetup);
  let first = await runSuite();
  const port = slot.servers.length === 0 ? portOfAbsentApp(first, slot, startsNoApp) : undefined;
  if (port !== undefined) {
    const startup = withStartScript(project, slot.startup, port);
    if (!startup?.start)
      throw new WaylayError(
        `The journeys expect an app on port ${port}, and nothing says how to start it.`,
        sayHowToStart,
      );
    onProgress({
      kind: 'note',
      message: `The journeys expect an app on port ${port}, so the twin runs the "${startup.start.script}" script.`,
    });
    slot.startup = startup;
    first = await runSuite();
  }

  const unloaded = files.filter(({ ofSuite }, index) => !ofSuite && !first.loaded.has(index)).map(({ path }) => path);
  const withBuilds = first.startFailure ? undefined : withBuildsOf(slot, unloaded);
  if (withBuilds) {
    onProgress({ kind: 'note', message: `The twin did not load ${unloaded[0]}, so it runs the "build" script first.` });
    slot.startup = withBuilds;
    first = await runSuite();
  }
  // A start can fail by chance, so it gets a second try, and three more if a signal from outside ended it.
  if (first.startFailure) first = await runSuite();
  for (let tries = 0; tries < 3 && machineFailed(first); tries++) first = await runSuite();

  refuseTakenPort(first, slot);
  refuseMissingBrowser(first.runs);
  return first;
}

function machineFailed({ startFailure }: Attempt): boolean {
  return startFailure !== undefined && wasEndedFromOutside(startFailure);
}

function withBuildsOf(slot: Slot, paths: readonly string[]): StartupPlan | undefined {
  const seesOwnSources = slot.servers.some((server) => seesSources(commandOf(server)));
  const rebuilt = seesOwnSources ? paths.filter(inOtherPackage(slot)) : paths;
  return withStaleBuilds(slot.setup.project, slot.startup, rebuilt);
}

function inOtherPackage({ setup }: Slot): (path: string) => boolean {
  return (path) => packageOf(setup.project, path) !== '';
}

/** Databases and brokers. A journey that misses one is a known failure, and no sign of an absent app. */
const servicePorts = [1433, 3306, 5432, 5672, 6379, 9092, 9200, 11211, 27017];

function refusedPort({ failure }: JourneyRun): number | undefined {
  const [, port] =
    failure?.message.match(
      /(?:ECONNREFUSED|(?:CONNECTION_REFUSED at|this server is running:\s+>) https?:\/\/) ?(?:localhost|127\.0\.0\.1|\[?::1\]?):(\d+)/,
    ) ?? [];
  return port && !servicePorts.includes(Number(port)) ? Number(port) : undefined;
}

/** A port at which the journeys looked for an app that the twin does not serve. They may have found the user's own. */
function portOfAbsentApp({ runs, environment }: Attempt, slot: Slot, startsNoApp: boolean): number | undefined {
  const portsOf = (kind: string): number[] =>
    environment.flatMap((event) => (event.kind === kind && 'port' in event ? Math.abs(event.port) : []));
  const visited = startsNoApp ? portsOf('visit').filter((port) => port > 0) : [];
  const moves = Object.entries(slot.twin.ports.moves);
  const refused = runs
    .flatMap((run) => refusedPort(run) ?? [])
    .map((port) => Number(moves.find(([, to]) => to === port)?.[0] ?? port));
  // supertest leaves the port out of its message.
  const refusedUnnamed = runs.some(({ failure }) => failure?.message.startsWith('ECONNREFUSED: Connection refused'))
    ? portsOf('refused').filter((port) => !servicePorts.includes(port))
    : [];
  return [...refused, ...refusedUnnamed, ...visited].find((port) => !portsOf('listen').includes(port));
}
