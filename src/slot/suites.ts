// A slot's suites: one session for each call that the test script makes of a runner, with that call's folder and variables.
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import type { SuiteConfig } from '../project/config-schema.js';
import { runnerNamed } from '../runners/choose.js';
import type { RunnerCall, RunnerContext, RunnerSession } from '../runners/runner.js';
import type { ScriptRun } from '../runners/script/script-run.js';
import { fillIn, type StartupHooks } from '../twin/recipe.js';
import type { ServerSpec } from '../twin/server.js';
import type { Twin } from '../twin/twin.js';
import type { SlotSetup } from './slot.js';
import { TestScripts } from './test-scripts.js';

interface Entry {
  readonly suite: SuiteConfig;
  /** As of the script's latest run. */
  call(): RunnerCall;
  /** Its place among the script's calls. */
  readonly order: number;
}

export class Suites {
  static async open(setup: SlotSetup, twin: Twin): Promise<Suites> {
    const scripts = await TestScripts.run(setup, twin);
    const entries = setup.suites.flatMap((suite) => entriesOf(suite, setup.suites, scripts.of(suite), twin.dir));
    if (!setup.project.config.suites) entries.sort((a, b) => a.order - b.order);
    const sessions = [];
    for (const [index, entry] of entries.entries()) {
      const scratch = join(twin.folder, `runner-${index}`);
      mkdirSync(scratch);
      // Two suites may run the same file, so the count of earlier ones is part of a journey's id.
      const isAlike = ({ suite, call }: Entry): boolean =>
        suite.runner === entry.suite.runner && call().cwd === entry.call().cwd;
      const nth = entries.slice(0, index).filter(isAlike).length;
      const context: RunnerContext = {
        dir: twin.dir,
        scratch,
        suite: { ...fillIn(entry.suite, setup.slot, twin.port), nth },
        call: entry.call(),
        processes: {
          start({ cwd, env, ...launch }) {
            const call = entry.call();
            return twin.processes.start({
              ...launch,
              cwd: cwd === twin.dir ? call.cwd : cwd,
              env: { ...call.env, ...env },
            });
          },
        },
        emit: (event) => twin.channel.emit(event),
        headed: setup.headed,
        tracesTo: setup.tracesTo,
      };
      sessions.push(await runnerNamed(entry.suite.runner).open(context));
    }
    return new Suites(scripts, sessions, entries);
  }

  private constructor(
    readonly scripts: TestScripts,
    readonly sessions: readonly RunnerSession[],
    private readonly entries: readonly Entry[],
  ) {}

  /** Those that the runners would start. One that an earlier suite starts is not started again. */
  get servers(): ServerSpec[] {
    const bySuite = this.sessions.map(({ servers }, index) =>
      servers.map((spec) => ({ ...spec, env: { ...this.entries[index]?.call().env, ...spec.env } })),
    );
    return bySuite.flatMap((own, index) => {
      const earlier = bySuite.slice(0, index).flat();
      return own.filter(({ command, cwd }) => !earlier.some((spec) => spec.command === command && spec.cwd === cwd));
    });
  }

  get hooks(): StartupHooks {
    return {
      builds: this.scripts.builds,
      prepare: async () => {
        const variables = (): string[] => this.entries.map(({ call }) => JSON.stringify(call().env));
        const before = variables();
        await this.scripts.start();
        for (const [index, session] of this.sessions.entries()) {
          // A warm runner would still have the old port or temp file.
          if (variables()[index] !== before[index]) await session.reset(true);
          await session.prepare?.();
        }
      },
      setUp: async () => {
        for (const session of this.sessions) await session.setUp?.();
      },
    };
  }
}

/** A suite with `args` of its own takes only the variables of its call, and starts in the project's folder. */
function entriesOf(
  suite: SuiteConfig,
  all: readonly SuiteConfig[],
  script: ScriptRun | undefined,
  dir: string,
): Entry[] {
  const bare: RunnerCall = { cwd: dir, args: [], nodeFlags: [], env: {} };
  if (!script) return [{ suite, order: 0, call: () => bare }];
  const orders = [...script.calls.keys()].filter((order) => script.calls[order]?.runner === suite.runner);
  const kin = all.filter(({ runner, script }) => runner === suite.runner && script === suite.script);
  const hasOwnArgs = suite.args.length > 0 && !suite.addsArgs;
  const own = hasOwnArgs || kin.length > 1 ? [orders[kin.indexOf(suite)] ?? orders[0] ?? 0] : orders;
  return own.map((order) => ({
    suite,
    order,
    call: () => ({ ...bare, ...script.calls[order], ...(hasOwnArgs && { cwd: dir, args: [] }) }),
  }));
}
