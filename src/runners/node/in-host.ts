// Stands in for `node --test`: it runs each test file in a process of its own, one after another.
import { relative, resolve } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { describeExit, Processes } from '../../twin/processes.js';
import { lastLines } from '../../twin/server.js';
import { awaitFirstOrder, refuse, serveOrders, strayMark } from '../hosted/desk.cjs';
import { type Holding, type Order, sourceKey } from '../hosted/protocol.cjs';
import { Scribe } from '../hosted/scribe.cjs';
import { findTestFiles, readArguments } from './files.js';

const preload = fileURLToPath(new URL('in-file.cjs', import.meta.url));
const processes = new Processes(strayMark, (extra) => ({ ...process.env, ...extra }));
const given = readArguments(process.argv.slice(2));

awaitFirstOrder();
if (given.option(/test-isolation$/) === 'none') {
  refuse(
    'With --test-isolation=none the test files share one process, which waylay does not reproduce.',
    'Give "args" without it in waylay.config, or use --command "npm test".',
  );
}
const setupFile = given.option(/^--test-global-setup$/);
const setup = setupFile && (await import(pathToFileURL(resolve(setupFile)).href));
await setup?.globalSetup?.();

async function runFile(file: string, scribe: Scribe): Promise<void> {
  const { dir } = scribe.order;
  scribe.open({ file }, sourceKey({ file }));
  const started = processes.start({
    command: [process.execPath, '--require', preload, ...given.flags, resolve(dir, file)],
    cwd: dir,
    env: { NODE_TEST_CONTEXT: 'child' },
    realm: 'runner',
  });
  const exit = await started.exited;
  if (exit.code !== 0) {
    const output = started.tail();
    const message = `${file} ${describeExit(exit)}.\n${lastLines(output)}`.trim();
    scribe.fault({ message, stack: output }, { summary: true, crash: true });
  }
  scribe.close();
}

async function serve(order: Order): Promise<Holding> {
  const scribe = new Scribe(order);
  const files = order.wanted ?? findTestFiles(order.dir, given).map((path) => ({ file: relative(order.dir, path) }));
  for (const { file } of scribe.choose(files)) if (!scribe.stopped) await runFile(file, scribe);
  return setup ? 'twin' : 'nothing';
}

await serveOrders(serve);
await setup?.globalTeardown?.();
process.exit(0);
