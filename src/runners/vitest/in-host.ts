// Vitest's main process. It lives from trial to trial with Vite's transforms, and gives each file a new worker.
import { statSync } from 'node:fs';
import { relative } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { groupBy } from '../../base/collections.js';
import type { ChannelEvent } from '../../probe/events.cjs';
import { wrap } from '../../probe/wrap.cjs';
import { awaitFirstRequest, leaveAsStale, link, serveRequests } from '../hosted/mailbox.cjs';
import { type HostRequest, type Served, type Source, sourceKey } from '../hosted/protocol.cjs';
import { TestReporter } from '../hosted/test-reporter.cjs';
import {
  endWorkers,
  hasTeardown,
  isolates,
  openVitest,
  type Project,
  partsOf,
  type Spec,
  transformedFiles,
} from './api.js';
import { forkAhead } from './fork-ahead.js';

interface TestFile extends Source {
  readonly spec: Spec;
  readonly owner: Project;
}

/** The config or a plugin has run app code, served or fetched something. What it kept must not reach the next twin. */
let holdsState = false;
wrap(link, 'emit', (proceed, [event]) => {
  holdsState ||= ['load', 'listen', 'connect'].includes((event as ChannelEvent).kind);
  return proceed(event);
});

awaitFirstRequest();
const { vitest, list, workers } = await openVitest(process.argv.slice(2));
const configs = [vitest.config, ...vitest.projects.map(({ config }) => config)];
const hasSetup = configs.some(({ globalSetup }) => globalSetup?.length);
const preloads = configs.some(({ execArgv }) => execArgv?.some((flag) => /^(?:-r|--require|--import)\b/.test(flag)));
if (!preloads) forkAhead();

let specs: Spec[] = [];
/** The version on disk of each file that Vite has transformed, by its path. */
const versions = new Map<string, string>();

function versionOf(file: string): string {
  const stats = file.includes('\0') ? undefined : statSync(file, { throwIfNoEntry: false });
  return `${stats?.ino} ${stats?.size} ${stats?.ctimeMs}`;
}

async function filesFor(reporter: TestReporter): Promise<TestFile[]> {
  const { dir, wanted } = reporter.request;
  const chosen = (): TestFile[] =>
    reporter.choose(
      specs.map((spec) => {
        const { project: owner, path } = partsOf(spec);
        return { spec, owner, file: relative(dir, path), project: owner.config.name || undefined };
      }),
    );
  if (!wanted || chosen().length < new Set(wanted.map(sourceKey)).size) specs = await list();
  return chosen();
}

/** Files that share a worker go together, under the first of them. */
function batchesOf(files: readonly TestFile[]): Map<TestFile, TestFile[]> {
  const batches = groupBy(files, (file) => (isolates(file.owner) ? file : file.owner));
  return new Map([...batches.values()].map((batch) => [batch[0], batch]));
}

async function runBatch(batch: readonly TestFile[], reporter: TestReporter): Promise<void> {
  const first = batch[0] as TestFile;
  const isolated = isolates(first.owner);
  reporter.open(first, isolated ? sourceKey(first) : `project ${first.project}`);
  await vitest.runFiles(
    batch.map(({ spec }) => spec),
    false,
  );
  await endWorkers(vitest, isolated);
  const [error] = vitest.state.getUnhandledErrors();
  if (error && !vitest.config.dangerouslyIgnoreUnhandledErrors) reporter.fault(error, { crash: true });
  reporter.close();
}

async function serve(request: HostRequest): Promise<Served> {
  for (const [file, version] of versions) if (versionOf(file) !== version) await retire();
  const reporter = new TestReporter(request);
  const files = await filesFor(reporter);
  await vitest.initializeGlobalSetup(files.map(({ spec }) => spec));
  const batches = batchesOf(files);
  const width = hasSetup || holdsState || batches.size < files.length ? 1 : workers;
  for (const first of reporter.inTurn([...batches.keys()], width)) await runBatch(batches.get(first) ?? [], reporter);
  for (const file of transformedFiles(vitest)) {
    if (!versions.has(file) && !file.includes('/node_modules/')) versions.set(file, versionOf(file));
  }
  return {
    retained: hasSetup || holdsState ? 'twin' : 'nothing',
    ending: hasTeardown(vitest) ? 'teardown' : undefined,
  };
}

async function retire(): Promise<never> {
  if (hasSetup) await vitest.close();
  return leaveAsStale();
}

await serveRequests(serve);
// Failures of tests have been reported. What sets the exit status from here on is the teardown.
process.exitCode = 0;
await vitest.close();
await setImmediate();
process.exit();
