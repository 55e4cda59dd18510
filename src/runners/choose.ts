// Decides which suites a run uses.
import { WaylayError } from '../errors.js';
import type { Config, RunnerName, SuiteConfig } from '../project/config-schema.js';
import { command } from './command/index.js';
import { jest } from './jest/index.js';
import { maestro } from './maestro/index.js';
import { mocha } from './mocha/index.js';
import { nodeTest } from './node/index.js';
import { playwright } from './playwright/index.js';
import type { Runner } from './runner.js';
import { callsBeside, invocationsIn } from './test-script.js';
import { vitest } from './vitest/index.js';

/** In order of preference. */
const runners: readonly Runner[] = [playwright, maestro, vitest, jest, mocha, nodeTest, command];

export function runnerNamed(name: RunnerName): Runner {
  return runners.find((runner) => runner.name === name) as Runner;
}

/** Runners made for journeys come first. Of the rest, one that a test script calls beats one that is merely there. */
function detectRunners(dir: string): RunnerName[] {
  const found = runners.filter((runner) => runner.detect(dir)).map(({ name }) => name);
  const forJourneys = found.filter((name) => name === 'playwright' || name === 'maestro');
  return [...new Set([...forJourneys, ...invocationsIn(dir).map(({ runner }) => runner), ...found])];
}

/** A script such as `mocha test/api && mocha test/cli` is as many suites as it makes calls. */
function runnersOfScript(dir: string, runner: RunnerName): RunnerName[] {
  const calls = callsBeside(dir, runner);
  return calls.length > 0 ? calls.map((call) => call.runner) : [runner];
}

export interface Choice {
  readonly suites: readonly SuiteConfig[];
  /** Which runners and why, in a sentence. */
  readonly note: string;
}

export function chooseSuites(dir: string, config: Config): Choice {
  const { args, command, journeys, junit, infrastructureStatuses } = config;
  const named = config.runner ?? (command ? 'command' : undefined);
  const found = named || config.suites ? [] : detectRunners(dir);
  const runner = named ?? found[0];
  const called = runner && (args.length > 0 ? [runner] : runnersOfScript(dir, runner));
  const listed =
    config.suites ??
    called
      ?.filter((one) => !named || one === named)
      .map((one) => ({ runner: one, args, command, journeys, junit, infrastructureStatuses }));
  if (!listed) {
    throw new WaylayError(
      'No suite of journeys was found in this folder.',
      'Run waylay where the runner\'s config is, name the runner with --runner, or give --command "CMD".',
    );
  }
  const suites = listed.map((suite, index) => ({
    ...suite,
    nth: listed.slice(0, index).filter((earlier) => earlier.runner === suite.runner).length,
  }));
  const using = new Set(suites.map((suite) => runnerNamed(suite.runner).check(dir, suite)));
  const unused = found.filter((name) => !called?.includes(name));
  const others = unused.length > 0 ? ` Also found: ${unused.join(', ')}; choose with --runner.` : '';
  return { suites, note: `Using ${[...using].join(' and ')}.${others}` };
}
