// Names one Cucumber scenario, and runs it through Cucumber's own worker.
import type events = require('node:events');
import path = require('node:path');

import type { TestFacts, TestReporter } from '../hosted/test-reporter.cjs';

interface GherkinNode {
  readonly id?: string;
  readonly location?: { readonly line: number };
}

/** A scenario, or one row of an outline's examples. */
export interface Scenario {
  readonly gherkinDocument: { readonly feature: { readonly name: string } };
  readonly pickle: { uri: string; name: string; astNodeIds: string[]; tags: { name: string }[] };
}

export interface Worker {
  options: { readonly retry: number };
  readonly eventBroadcaster: events.EventEmitter;
  readonly supportCodeLibrary: { readonly afterTestRunHookDefinitions: readonly unknown[] };
  runBeforeAllHooks(): Promise<unknown>;
  runAfterAllHooks(): Promise<unknown>;
  /** Resolves to whether the scenario leaves the run green, after any retries. */
  runTestCase(scenario: Scenario, failing: boolean): Promise<boolean>;
}

interface StepResult {
  readonly status: string;
  readonly message?: string;
  readonly exception?: { readonly message?: string; readonly stackTrace?: string };
}

function lineOf(node: GherkinNode, id: string | undefined): number | undefined {
  if (node.id === id) return node.location?.line;
  const children = Object.values(node).filter((value) => typeof value === 'object' && value !== null);
  return children.reduce((line, child) => line ?? lineOf(child, id), undefined);
}

export function factsOf({ gherkinDocument: { feature }, pickle }: Scenario, dir: string): TestFacts {
  return {
    file: path.relative(dir, path.resolve(pickle.uri)),
    titlePath: [feature.name, pickle.name],
    line: lineOf(feature as GherkinNode, pickle.astNodeIds.at(-1)),
    tags: pickle.tags.map(({ name }) => name.slice(1)),
  };
}

export async function runScenario(scenario: Scenario, worker: Worker, reporter: TestReporter<Scenario>): Promise<void> {
  const tries: StepResult[][] = [];
  function listen(envelope: { testCaseStarted?: object; testStepFinished?: { testStepResult: StepResult } }): void {
    if (envelope.testCaseStarted) tries.push([]);
    if (envelope.testStepFinished) tries.at(-1)?.push(envelope.testStepFinished.testStepResult);
  }

  const { options, eventBroadcaster } = worker;
  if (!reporter.mayRetry(scenario)) worker.options = { ...options, retry: 0 };
  eventBroadcaster.on('envelope', listen);
  reporter.begin(scenario);
  const isGreen = await worker.runTestCase(scenario, false);
  eventBroadcaster.off('envelope', listen);
  worker.options = options;

  const unfinished = tries.at(-1)?.filter(({ status }) => status !== 'PASSED') ?? [];
  const { status, message, exception } = unfinished.find(({ status }) => status !== 'SKIPPED') ?? {};
  const problem = { message: exception?.message ?? message ?? `A step is ${status?.toLowerCase()}.`, stack: message };
  reporter.end(scenario, isGreen ? (unfinished.length > 0 ? 'skipped' : 'passed') : 'failed', problem, tries.length);
}
