// The test scripts of a slot's suites. Each runs once to show its calls, and again as often as its start-up needs.
import { ExitStatus, WaylayError } from '../base/errors.js';
import type { SuiteConfig } from '../project/config-schema.js';
import { wasEndedFromOutside } from '../runners/infrastructure.js';
import { scriptFor, type TestScript } from '../runners/script/choose-script.js';
import type { ScriptedRunner } from '../runners/script/runner-call.cjs';
import { planScript } from '../runners/script/script-plan.js';
import { ScriptRun } from '../runners/script/script-run.js';
import { devServerPorts } from '../twin/dev-servers.js';
import { type BuildStep, buildSteps } from '../twin/recipe.js';
import { StartFailure } from '../twin/server.js';
import type { Twin } from '../twin/twin.js';
import { plainSources, type Sources, variantOf } from './sites.js';
import type { SlotSetup } from './slot.js';

const maxTries = 4;

export class TestScripts {
  /** The fixed ports on which the scripts' own servers listen. */
  ports: number[] = [];
  readonly #bySuite = new Map<SuiteConfig, ScriptRun>();
  /** Those that each fresh twin runs again. */
  #repeated: ScriptRun[];

  static async run(setup: SlotSetup, twin: Twin): Promise<TestScripts> {
    const scripts = new TestScripts(setup, twin);
    await scripts.#findCalls();
    return scripts;
  }

  private constructor(
    private readonly setup: SlotSetup,
    private readonly twin: Twin,
  ) {
    const users = new Map<string, { script: TestScript; suites: SuiteConfig[] }>();
    for (const suite of setup.suites) {
      const script = scriptFor(twin.dir, suite);
      if (script) users.set(script.name, { script, suites: [...(users.get(script.name)?.suites ?? []), suite] });
    }
    for (const { script, suites } of users.values()) {
      const runners = [...new Set(suites.map(({ runner }) => runner as ScriptedRunner))];
      const needsOneCall = suites.length === 1 && suites.every(({ args, addsArgs }) => args.length > 0 && !addsArgs);
      const plan = planScript(script, { runners, needsOneCall, hasOwnServers: Boolean(twin.config.start) });
      const run = new ScriptRun(script.name, runners, plan, twin, setup.project);
      for (const suite of suites) this.#bySuite.set(suite, run);
      for (const warning of plan.warnings) twin.warnings.add(twin.asProject(warning));
    }
    this.#repeated = this.#all.filter(({ plan }) => plan.startUp === 'other');
  }

  get #all(): ScriptRun[] {
    return [...new Set(this.#bySuite.values())];
  }

  of(suite: SuiteConfig): ScriptRun | undefined {
    return this.#bySuite.get(suite);
  }

  /** The parts of the scripts that run once for each variant of the sources. */
  get builds(): BuildStep[] {
    return this.#all.flatMap((script): BuildStep[] => {
      if (script.plan.startUp === 'build') return [{ kind: 'build', run: () => script.start() }];
      return script.plan.split ? [{ kind: 'build', run: () => script.build() }] : [];
    });
  }

  get makesBuild(): boolean {
    return this.#all.some(({ plan }) => plan.steps.some(({ kind }) => kind === 'build'));
  }

  async start(): Promise<void> {
    for (const script of this.#repeated) await script.start(script.plan.split?.rest);
  }

  async stop(): Promise<void> {
    for (const script of this.#repeated) await script.stop();
  }

  async #findCalls(): Promise<void> {
    const needsSources = this.#all.some(({ plan }) => plan.startUp !== 'none');
    // The first try is with the instrumented sources, so that its builds serve the first twin too.
    const failure = await this.#tryWith(needsSources ? { kind: 'switched' } : undefined);
    if (failure) {
      this.twin.forgetBuilds();
      const plainFailure = needsSources ? await this.#tryWith(plainSources) : failure;
      if (plainFailure) throw refusalFor(this.twin.asProject(plainFailure.message));
      this.twin.forgetBuilds();
    }
    // The config's "start" takes the place of the script's server. A step that only rejects instrumented code is a check.
    const isReplaced = this.ports.length > 0 ? this.twin.config.start : failure && !this.makesBuild;
    if (!isReplaced) return;
    if (failure)
      this.twin.warnings.add(
        `The steps before the tests ran only once, since they fail on instrumented code. ${this.twin.asProject(failure.message)}`,
      );
    this.#repeated = [];
    // What those steps have migrated and seeded must now be there in every twin.
    for (const state of ['start', 'first'] as const) await this.twin.data.keep(state);
  }

  /** Resolves to what went wrong, if anything did. */
  async #tryWith(sources: Sources | undefined, tries = 1): Promise<StartFailure | undefined> {
    const { twin, setup } = this;
    // Were the user's own server on one of these, the script would take it for the twin's, and might seed it.
    const declared = this.#all.flatMap(({ plan }) => plan.steps.flatMap(({ ports = [] }) => ports));
    const ofUser = this.#repeated.length > 0 ? devServerPorts(setup.project.repository) : [];
    await twin.ports.settle([...declared, ...ofUser], setup.startup.scriptPorts ?? []);
    let failure: StartFailure | undefined;
    try {
      const steps = buildSteps(twin.dir, twin.config, setup.startup, this.builds);
      if (sources) await twin.build(variantOf(sources, setup.files, twin.channel.header), steps);
      for (const script of this.#all) if (script.plan.startUp !== 'build') await script.start(script.plan.split?.rest);
    } catch (error) {
      if (!(error instanceof StartFailure)) throw error;
      failure = error;
    }
    await this.stop();
    const events = twin.channel.peek();
    const portsOf = (kind: string): number[] =>
      events.flatMap((event) => (event.kind === kind && 'port' in event && event.port > 0 ? event.port : []));
    const lost = portsOf('taken').filter((port) => !portsOf('listen').includes(port) && !twin.ports.taken.has(port));
    this.ports = [...new Set([...portsOf('listen'), ...lost])];
    for (const port of lost) twin.ports.taken.add(port);
    // The journeys may need a server of the user's that the script does not start.
    for (const port of ofUser)
      if (!this.ports.includes(port) && !declared.includes(port)) twin.ports.taken.delete(port);
    const lostAStore = tries === 1 && events.some(({ kind }) => kind === 'store-not-ready');
    const wasUnlucky = failure && (lost.length > 0 || lostAStore || wasEndedFromOutside(failure.message));
    return wasUnlucky && tries < maxTries ? this.#tryWith(sources, tries + 1) : failure;
  }
}

function refusalFor(failure: string): WaylayError {
  if (wasEndedFromOutside(failure) || /ENOSPC|no space left/i.test(failure))
    return new WaylayError(failure, 'Check that the machine has memory and disk to spare.', ExitStatus.untrusted);
  return new WaylayError(
    failure,
    'Make that work first. Or name another script as "script" in waylay.config, or set that to false and give "args" and "env".',
  );
}
