import { WaylayError } from '../errors.js';
import { wasEndedFromOutside } from '../runners/infrastructure.js';
import type { JourneyRun } from '../runners/runner.js';
import { type Arrangement, packageOf, withOwnBuild, withStaleBuilds, withStartScript } from '../twin/arrangement.js';
import { commandOf } from '../twin/recipe.js';
import { seesSources } from '../twin/scripts.js';
import type { Attempt, AttemptRequest } from './attempt.js';
import type { Progress } from './progress.js';
import { refuseMissingBrowser, refuseRemoteApp, refuseStranger } from './refusals.js';
import type { Slot } from './slot.js';

const describeApp =
  'Say how to start the app with "start" and "url" in waylay.config, or with the runner\'s `webServer`.';

export interface FirstRunRequest extends Partial<Pick<AttemptRequest, 'journeys' | 'omit' | 'limitMs' | 'abreast'>> {
  /** An old build of these files is made again beforehand. */
  readonly edited?: readonly string[];
}

/** The whole suite from cold, however it ends. */
export async function firstRun(
  slot: Slot,
  tell: (progress: Progress) => void,
  { edited = [], ...request }: FirstRunRequest = {},
): Promise<Attempt> {
  await refuseRemoteApp(slot);
  const { project, files } = slot.setup;
  slot.arrangement = withBuildsOf(slot, edited) ?? slot.arrangement;

  async function runSuite(): Promise<Attempt> {
    const { servers } = slot;
    if (servers.length > 0 && !servers.some((server) => seesSources(commandOf(server)))) {
      slot.arrangement = withOwnBuild(project, slot.arrangement);
    }
    tell({ kind: 'phase', message: 'Building and starting the twin' });
    return slot.attempt({
      journeys: 'all',
      start: 'cold',
      ...request,
      // With no server at all, the first refusal says all that the rest would.
      goesOn: (run) => servers.length > 0 || refusedPort(run) === undefined,
      onProgress: (done, total) => tell({ kind: 'mapping', done, total }),
    });
  }

  const guessed = slot.servers.length === 0 && !slot.sessions.some(({ hasSetup }) => hasSetup);
  let first = await runSuite();
  const port = slot.servers.length === 0 ? portOfAbsentApp(first, slot, guessed) : undefined;
  if (port !== undefined) {
    const arrangement = withStartScript(project, slot.arrangement, port);
    if (!arrangement?.start)
      throw new WaylayError(
        `The journeys expect an app on port ${port}, and nothing says how to start it.`,
        describeApp,
      );
    tell({
      kind: 'note',
      message: `The journeys expect an app on port ${port}, so the twin runs the "${arrangement.start.script}" script.`,
    });
    slot.arrangement = arrangement;
    first = await runSuite();
  }

  const unloaded = files.filter(({ ofSuite }, index) => !ofSuite && !first.loaded.has(index)).map(({ path }) => path);
  const withBuilds = first.startFailure ? undefined : withBuildsOf(slot, unloaded);
  if (withBuilds) {
    tell({ kind: 'note', message: `The twin did not load ${unloaded[0]}, so it runs the "build" script first.` });
    slot.arrangement = withBuilds;
    first = await runSuite();
  }
  // The machine may have got in the way of the start.
  if (first.startFailure) first = await runSuite();
  for (let tries = 0; tries < 3 && machineFailed(first); tries++) first = await runSuite();

  refuseStranger(first, slot);
  refuseMissingBrowser(first.runs);
  return first;
}

function machineFailed({ startFailure }: Attempt): boolean {
  return startFailure !== undefined && wasEndedFromOutside(startFailure);
}

function withBuildsOf(slot: Slot, paths: readonly string[]): Arrangement | undefined {
  const seesOwnSources = slot.servers.some((server) => seesSources(commandOf(server)));
  const rebuilt = seesOwnSources ? paths.filter(inOtherPackage(slot)) : paths;
  return withStaleBuilds(slot.setup.project, slot.arrangement, rebuilt);
}

function inOtherPackage({ setup }: Slot): (path: string) => boolean {
  return (path) => packageOf(setup.project, path) !== '';
}

/** Databases and brokers. A journey that misses one is a known failure, and no sign of an absent app. */
const servicePorts = [1433, 3306, 5432, 5672, 6379, 9092, 9200, 11211, 27017];

function refusedPort({ failure }: JourneyRun): number | undefined {
  const [, port] =
    failure?.message.match(
      /(?:ECONNREFUSED|CONNECTION_REFUSED at https?:\/\/) ?(?:localhost|127\.0\.0\.1|\[?::1\]?):(\d+)/,
    ) ?? [];
  return port && !servicePorts.includes(Number(port)) ? Number(port) : undefined;
}

/** A port at which the journeys looked for an app that the twin does not serve. They may have found the user's own. */
function portOfAbsentApp({ runs, surroundings }: Attempt, slot: Slot, noSetup: boolean): number | undefined {
  const portsOf = (kind: string): number[] =>
    surroundings.flatMap((event) => (event.kind === kind && 'port' in event ? Math.abs(event.port) : []));
  const visited = noSetup ? portsOf('visit').filter((port) => port > 0) : [];
  const asked = Object.entries(slot.twin.ports.moves);
  const refused = runs
    .flatMap((run) => refusedPort(run) ?? [])
    .map((port) => Number(asked.find(([, to]) => to === port)?.[0] ?? port));
  // supertest leaves the port out of its message.
  const unnamed = runs.some(({ failure }) => failure?.message.startsWith('ECONNREFUSED: Connection refused'))
    ? portsOf('refused').filter((port) => !servicePorts.includes(port))
    : [];
  return [...refused, ...unnamed, ...visited].find((port) => !portsOf('listen').includes(port));
}
