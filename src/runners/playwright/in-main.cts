// A reporter inside `playwright test`. It lists the suite, and puts stand-ins in place of Playwright's workers.
import type { FullConfig, Suite, TestCase, TestError } from '@playwright/test/reporter';
import { takeEffects } from './main-effects.cjs';
import { patternOf, send } from './main-link.cjs';
import type { ProjectFacts, TestFacts } from './protocol.cjs';
import { useStandInWorkers } from './stand-in-worker.cjs';

interface InnerTest extends TestCase {
  _projectId: string;
  _requireFile: string;
  _workerHash: string;
  _planAnnotations?: unknown[];
  _locks?: string[];
  _retries?: { count: number; condition?: RegExp }[];
}

/** The suites that hold a test, from the outermost. */
function ancestors({ parent }: TestCase | Suite): Suite[] {
  return parent ? [...ancestors(parent), parent] : [];
}

function outermost(test: TestCase, ...modes: string[]): Suite | undefined {
  return ancestors(test).find((suite) => modes.includes(Reflect.get(suite, '_parallelMode')));
}

/** A file stays together unless it is parallel. Then its sequential groups do, and so do tests that share a hook. */
function groupOf(test: InnerTest): Pick<TestFacts, 'workerGroup' | 'groupRank'> {
  const hooks: { type: string }[] = ancestors(test).flatMap((suite) => Reflect.get(suite, '_hooks'));
  const sequential = outermost(test, 'serial', 'default');
  const sharesHook = !sequential && hooks.some(({ type }) => type.endsWith('All'));
  const groupRank = !outermost(test, 'parallel') ? 0 : sharesHook ? 2 : 1;
  const key = groupRank === 1 ? (sequential?.allTests()[0] ?? test).id : test._requireFile;
  return { workerGroup: `${test._workerHash} ${groupRank} ${key}`, groupRank };
}

/** With `failOnFlakyTests` the first failure fails the run, whatever a retry would do. */
function retriesOf(test: InnerTest, config: FullConfig): TestFacts['retries'] {
  if (config.failOnFlakyTests || process.argv.includes('--fail-on-flaky-tests')) return [];
  const entries = test._retries ?? [{ count: test.retries }];
  return entries.flatMap(({ count, condition }) => (count > 0 ? { count, condition: patternOf(condition) } : []));
}

function describeTest(test: InnerTest, config: FullConfig): Omit<TestFacts, 'defersRetries'> {
  return {
    id: test.id,
    projectId: test._projectId,
    location: test.location,
    file: test._requireFile,
    titlePath: test.titlePath().slice(3).filter(Boolean),
    tags: test.tags,
    workerHash: test._workerHash,
    repeatEachIndex: test.repeatEachIndex,
    retries: retriesOf(test, config),
    serial: outermost(test, 'serial')?.allTests()[0]?.id,
    ...groupOf(test),
    planAnnotations: test._planAnnotations ?? [],
  };
}

function describeProject(suite: Suite, config: FullConfig): ProjectFacts[] {
  const [project, tests] = [suite.project(), suite.allTests() as InnerTest[]];
  if (!project || !tests[0]) return [];
  const { name, dependencies, teardown } = project;
  // Tests that take a lock cannot meet on a single worker.
  const limit = tests.some(({ _locks }) => _locks?.length) ? 1 : Reflect.get(project, 'workers');
  const workers = Math.min(config.workers, limit ?? config.workers);
  return [{ id: tests[0]._projectId, name, dependencies, teardown, workers }];
}

class ListingReporter {
  #outputDirs: string[] = [];

  constructor(private readonly options: { readonly retryStrategy?: string }) {}

  onBegin(config: FullConfig, suite: Suite): void {
    this.#outputDirs = config.projects.map(({ outputDir }) => outputDir);
    const defersRetries = (this.options.retryStrategy ?? 'immediate') !== 'immediate';
    send({
      kind: 'listed',
      projects: suite.suites.flatMap((one) => describeProject(one, config)),
      tests: (suite.allTests() as InnerTest[]).map((test) => ({ ...describeTest(test, config), defersRetries })),
      hadEffects: takeEffects(this.#outputDirs),
    });
    useStandInWorkers(suite.allTests());
  }

  onError(error: TestError): void {
    send({ kind: 'error', error });
  }

  /** Playwright calls this after the global teardown. */
  onEnd(): void {
    send({ kind: 'ended', hadEffects: takeEffects(this.#outputDirs) });
  }

  printsToStdio(): boolean {
    return true;
  }
}

export = ListingReporter;
