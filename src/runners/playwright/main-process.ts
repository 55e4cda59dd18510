// The project's own `playwright test`. It loads the config and the tests, and runs the global set-up and teardown.
import { dirname } from 'node:path';
import { describeExit, type Exit, type Started, within } from '../../twin/processes.js';
import { lastLines, StartFailure } from '../../twin/server.js';
import type { RunnerContext, SuiteEnding } from '../runner.js';
import type { Installation } from './installation.js';
import { launch } from './launch.js';
import { errorText, faultOf } from './outcome.js';
import type {
  ConfigFacts,
  EventsByTest,
  Listing,
  MainCommands,
  MainMessage,
  TestError,
  WorkerRecipe,
} from './protocol.cjs';

type Message<Kind> = Extract<MainMessage, { kind: Kind }>;

const teardownMs = 60_000;

/** Resolves once it has loaded the config, and waits for the servers. */
export async function startMainProcess(context: RunnerContext, installation: Installation): Promise<MainProcess> {
  const main = new MainProcess(context, launch(context, installation));
  await main.loadConfig(dirname(installation.configDir));
  return main;
}

export class MainProcess {
  config!: ConfigFacts;
  /** What Playwright would give its servers, where that differs from the twin's environment. */
  serverEnv: NodeJS.ProcessEnv = {};
  readonly #captured: NodeJS.ProcessEnv = {};
  readonly #errors: TestError[] = [];
  #listing: Listing | undefined;
  #recipe: WorkerRecipe | undefined;
  #ended: Message<'ended'> | undefined;
  #exit: Exit | undefined;
  #hasResumed = false;
  /** Called when the process has come to a point where it waits for waylay. */
  #onWaiting = (): void => {};

  constructor(
    private readonly context: RunnerContext,
    private readonly process: Started,
  ) {
    process.child.stdin?.end();
    process.child.on('message', (message: MainMessage) => this.#handle(message));
    process.exited.then((exit) => {
      this.#exit = exit;
    });
  }

  async loadConfig(parentDir: string): Promise<void> {
    const exit = await this.#untilWaiting();
    if (!exit) return;
    await this.abandon();
    const output = this.#output().replaceAll(`${parentDir}/`, '');
    throw new StartFailure(`Playwright ${describeExit(exit)} while loading its config`, output);
  }

  /** Playwright gives a variable that a server's output names to all that it starts afterwards. */
  capture(variables: Record<string, string>): void {
    Object.assign(this.#captured, variables);
    Object.assign(this.serverEnv, variables);
  }

  /** Goes on to the next point at which Playwright would start servers or tests. */
  async resume(): Promise<void> {
    this.#hasResumed = true;
    this.#send<'resume'>({ env: this.#captured });
    const exit = await this.#untilWaiting();
    if (!exit || (exit.code === 0 && this.#listing?.tests.length)) return;
    await this.abandon();
    throw new StartFailure(`Playwright ${describeExit(exit)} before its first journey`, this.#output());
  }

  /** There is no recipe if every test is skipped, since Playwright then starts no worker. */
  async list(): Promise<Listing & { readonly recipe?: WorkerRecipe }> {
    do await this.resume();
    while (!this.#listing);
    return { ...this.#listing, recipe: this.#recipe };
  }

  /** Lets Playwright end the run. Whatever the set-up has left running stays until `stop`. */
  async finish(sentEvents: EventsByTest): Promise<SuiteEnding> {
    this.#send<'finish'>({ sentEvents });
    const exit = await this.process.exited;
    const changedTwin = this.#ended?.hadEffects ?? true;
    if (exit.code === 0) return { changedTwin };
    const status = { message: `Playwright ${describeExit(exit)}.\n${lastLines(this.process.tail())}`.trim() };
    return { changedTwin, failure: faultOf(this.#errors[0] ?? status, this.context.dir) };
  }

  /** Runs the global teardown, if it is still due, and ends all that the process has started. */
  async stop(): Promise<void> {
    if (this.#hasResumed && !this.#exit) await within(teardownMs, this.#runToEnd());
    await this.abandon();
  }

  abandon(): Promise<void> {
    return this.process.stop();
  }

  async #runToEnd(): Promise<void> {
    // A project's server may have failed to start, between the global set-up and the listing.
    if (!this.#listing) await this.list().catch(() => {});
    await this.finish({});
  }

  #handle(message: MainMessage): void {
    if (message.kind === 'error') this.#errors.push(message.error);
    if (message.kind === 'listed') this.#listing = message;
    if (message.kind === 'ended') this.#ended = message;
    if (message.kind === 'recipe') this.#recipe ??= message.recipe;
    if (message.kind === 'paused') {
      this.config ??= message.config as ConfigFacts;
      const env = { BROWSER: 'none', FORCE_COLOR: '1', DEBUG_COLORS: '1', ...message.env };
      this.serverEnv = changesTo(this.process.env, env);
    }
    if (message.kind === 'paused' || message.kind === 'recipe') this.#onWaiting();
  }

  #untilWaiting(): Promise<Exit | undefined> {
    const waiting = new Promise<undefined>((resolve) => {
      this.#onWaiting = () => resolve(undefined);
    });
    return Promise.race([waiting, this.process.exited]);
  }

  #output(): string {
    return this.#errors.map(errorText).join('\n') || this.process.tail();
  }

  #send<Kind extends keyof MainCommands>(command: MainCommands[Kind]): void {
    // A process that has gone is noticed through its exit.
    this.process.child.send(command, () => {});
  }
}

/** A variable that was removed is there as undefined. */
function changesTo(before: NodeJS.ProcessEnv, after: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  const changed = Object.keys({ ...before, ...after }).filter(
    (name) => before[name] !== after[name] && !name.startsWith('WAYLAY_'),
  );
  return Object.fromEntries(changed.map((name) => [name, after[name]]));
}
