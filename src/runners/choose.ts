// Decides which suites a run uses.
import { existsSync } from 'node:fs';
import { WaylayError } from '../base/errors.js';
import type { Config, RunnerName, SuiteConfig } from '../project/config-schema.js';
import { ava } from './ava/index.js';
import { command } from './command/index.js';
import { cucumber } from './cucumber/index.js';
import { cypress } from './cypress/index.js';
import { jest } from './jest/index.js';
import { maestro } from './maestro/index.js';
import { mocha } from './mocha/index.js';
import { nodeTest } from './node/index.js';
import { otherToolsIn } from './other-tools.js';
import { playwright } from './playwright/index.js';
import type { Runner } from './runner.js';
import { namedScript, scriptFor, type TestScript, testScriptsIn } from './script/choose-script.js';
import { allSteps, runnersIn } from './script/step.js';
import { vitest } from './vitest/index.js';
import { webdriverio } from './webdriverio/index.js';

/** In order of preference. */
const runners: readonly Runner[] = [
  playwright,
  webdriverio,
  cypress,
  maestro,
  vitest,
  jest,
  mocha,
  ava,
  cucumber,
  nodeTest,
  command,
];

export function runnerNamed(name: string): Runner {
  return runners.find((runner) => runner.name === name) as Runner;
}

export interface Choice {
  readonly suites: readonly SuiteConfig[];
  /** Which runners and why, in a sentence. */
  readonly note: string;
}

/** Runs nothing. A suite whose script calls its runner several times becomes as many once a slot has run that script. */
export function chooseSuites(dir: string, config: Config): Choice {
  const { script, args, command, journeys, junit, infrastructureStatuses } = config;
  const named = config.runner ?? (command ? 'command' : undefined);
  const found = named || config.suites ? [] : detectRunners(dir, script);
  const chosen = named ? [named] : found[0] ? runnersBeside(dir, found[0], config) : [];
  const suites =
    config.suites ??
    chosen.map((runner) => ({ runner, script, args, command, journeys, junit, infrastructureStatuses }));
  const tools = named || config.suites ? [] : otherToolsIn(dir);
  const noRunner = `waylay has no runner for ${tools.map(({ title }) => title).join(' or ')}, which the project has.`;
  const byCommand = `Run it whole for each mutant with --command "npx ${tools[0]?.command}".`;
  if (suites.length === 0) {
    if (tools.length > 0) throw new WaylayError(noRunner, byCommand);
    throw new WaylayError(
      'No suite of journeys was found in this folder.',
      'Run waylay where the runner\'s config is, name the runner with --runner, or give --command "CMD".',
    );
  }
  const using = new Set(suites.map((suite) => describeSuite(dir, suite)));
  const unused = found.filter((name) => !chosen.includes(name));
  const others = unused.length > 0 ? ` Also found: ${unused.join(', ')}; choose with --runner.` : '';
  return {
    suites,
    note: `Using ${[...using].join(' and ')}.${others}${tools.length > 0 ? ` ${noRunner} ${byCommand}` : ''}`,
  };
}

/** Runners made for journeys come first. Of the rest, one that a test script calls beats one that is merely there. */
function detectRunners(dir: string, script: Config['script']): RunnerName[] {
  if (script) return forJourneysFirst(runnersIn(namedScript(dir, script).outline));
  const called = script === false ? [] : testScriptsIn(dir).flatMap(({ outline }) => runnersIn(outline));
  return forJourneysFirst([...called, ...runners.filter((runner) => runner.detect(dir)).map(({ name }) => name)]);
}

function forJourneysFirst(names: readonly RunnerName[]): RunnerName[] {
  const first = runners.filter(({ name, forJourneys }) => forJourneys && names.includes(name));
  return [...new Set([...first.map(({ name }) => name), ...names])];
}

/** A script such as `mocha && jest` has a suite for each. The unit tests beside a runner of journeys are no suite. */
function runnersBeside(dir: string, runner: RunnerName, { script, args }: Config): RunnerName[] {
  if (runnerNamed(runner).forJourneys) return [runner];
  const found = scriptFor(dir, { runner, script });
  if (!found && script !== false) refuseLostVariables(runner, testScriptsIn(dir)[0]);
  return found && args.length === 0 ? runnersIn(found.outline) : [runner];
}

/** The tests may be safe only with the variables that their script sets. */
function refuseLostVariables(runner: RunnerName, script: TestScript | undefined): void {
  const setter = /^(?:export|source|\.|cross-env|env|dotenvx?|env-cmd|--env-file.*)$/;
  const steps = allSteps(script?.outline ?? []);
  if (
    !script ||
    !steps.some(
      ({ words, setsVariables }) => setsVariables || setter.test(words[0] ?? '') || setter.test(words[1] ?? ''),
    )
  )
    return;
  throw new WaylayError(
    `The "${script.name}" script sets variables, and waylay finds no call of a runner in it to hand them to.`,
    `Run it as it is with --command "npm run ${script.name}", or run the tests without it with --runner ${runner}.`,
  );
}

/** The runner is looked for where the script seems to call it. */
function describeSuite(dir: string, suite: SuiteConfig): string {
  const script = scriptFor(dir, suite);
  const call =
    suite.args.length > 0 ? undefined : allSteps(script?.outline ?? []).find(({ runner }) => runner === suite.runner);
  const runner = runnerNamed(suite.runner).check(call?.dir && existsSync(call.dir) ? call.dir : dir, suite);
  if (!script) return runner;
  return `${runner}, ${call ? `as the "${script.name}" script runs it` : `with the variables of the "${script.name}" script`}`;
}

/** The suite, kept to the journeys that have one of the tags. A filter among its own arguments has the last word. */
export function withTags(suite: SuiteConfig, tags: readonly string[]): SuiteConfig {
  if (tags.length === 0 || suite.args.some((arg) => /^(-g|--grep|--include-tags)(=|$)/.test(arg))) return suite;
  const filter = runnerNamed(suite.runner).tagArgs?.(tags.map((tag) => tag.replace(/^@/, ''))) ?? [];
  return { ...suite, args: [...suite.args, ...filter], addsArgs: suite.args.length === 0 };
}
