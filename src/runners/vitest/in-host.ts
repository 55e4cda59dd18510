// Vitest's main process. It lives from trial to trial with Vite's transforms, and gives each file a new worker.
import { statSync } from 'node:fs';
import { relative } from 'node:path';
import type { ChannelEvent } from '../../probe/events.cjs';
import { wrap } from '../../probe/wrap.cjs';
import { awaitFirstOrder, leaveAsStale, link, serveOrders } from '../hosted/desk.cjs';
import { type Holding, type Order, type Source, sourceKey } from '../hosted/protocol.cjs';
import { Scribe } from '../hosted/scribe.cjs';
import { isolates, openVitest, type Project, partsOf, type Spec, transformedFiles } from './api.js';
import { forkAhead } from './fork-ahead.js';

interface TestFile extends Source {
  readonly spec: Spec;
  readonly owner: Project;
}

let holdsAppCode = false;
wrap(link, 'tell', (proceed, [event]) => {
  holdsAppCode ||= (event as ChannelEvent).kind === 'load';
  return proceed(event);
});

awaitFirstOrder();
const { vitest, list } = await openVitest(process.argv.slice(2));
const configs = [vitest.config, ...vitest.projects.map(({ config }) => config)];
const hasSetup = configs.some(({ globalSetup }) => globalSetup?.length);
const preloads = configs.some(({ execArgv }) => execArgv?.some((flag) => /^(?:-r|--require|--import)\b/.test(flag)));
if (!preloads) forkAhead();

let specs: Spec[] = [];
/** Each transformed file as it was when first seen. */
const versions = new Map<string, string>();

function versionOf(file: string): string {
  const stats = file.includes('\0') ? undefined : statSync(file, { throwIfNoEntry: false });
  return `${stats?.ino} ${stats?.size} ${stats?.ctimeMs}`;
}

async function filesFor(scribe: Scribe): Promise<TestFile[]> {
  const { dir, wanted } = scribe.order;
  const chosen = (): TestFile[] =>
    scribe.choose(
      specs.map((spec) => {
        const { project: owner, path } = partsOf(spec);
        return { spec, owner, file: relative(dir, path), project: owner.config.name || undefined };
      }),
    );
  if (!wanted || chosen().length < new Set(wanted.map(sourceKey)).size) specs = await list();
  return chosen();
}

/** Files that share a worker go together. */
function batchesOf(files: readonly TestFile[]): TestFile[][] {
  const batches = new Map<TestFile | Project, TestFile[]>();
  for (const file of files) {
    const key = isolates(file.owner) ? file : file.owner;
    batches.set(key, [...(batches.get(key) ?? []), file]);
  }
  return [...batches.values()];
}

async function runBatch(batch: readonly TestFile[], scribe: Scribe): Promise<void> {
  const first = batch[0] as TestFile;
  const isolated = isolates(first.owner);
  scribe.open(first, isolated ? sourceKey(first) : `project ${first.project}`);
  await vitest.runFiles(
    batch.map(({ spec }) => spec),
    false,
  );
  const [error] = vitest.state.getUnhandledErrors();
  if (error && !vitest.config.dangerouslyIgnoreUnhandledErrors) scribe.fault(error, { crash: true });
  scribe.close();
  if (isolated) return;
  // Up to version 3 the pool would keep its worker, and with it the app's modules.
  await vitest.pool?.close?.();
  vitest.pool = undefined;
}

async function serve(order: Order): Promise<Holding> {
  for (const [file, version] of versions) if (versionOf(file) !== version) await retire();
  const scribe = new Scribe(order);
  const files = await filesFor(scribe);
  await vitest.initializeGlobalSetup(files.map(({ spec }) => spec));
  for (const batch of batchesOf(files)) if (!scribe.stopped) await runBatch(batch, scribe);
  for (const file of transformedFiles(vitest)) {
    if (!versions.has(file) && !file.includes('/node_modules/')) versions.set(file, versionOf(file));
  }
  return hasSetup || holdsAppCode ? 'twin' : 'nothing';
}

async function retire(): Promise<never> {
  if (hasSetup) await vitest.close();
  return leaveAsStale();
}

await serveOrders(serve);
await vitest.close();
process.exit(0);
