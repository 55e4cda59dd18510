// Stands in for `node --test`: it runs each test file in a process of its own.
import { availableParallelism } from 'node:os';
import { relative, resolve } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { describeExit, Processes } from '../../twin/processes.js';
import { lastLines } from '../../twin/server.js';
import { awaitFirstRequest, handOver, serveRequests, strayMark } from '../hosted/mailbox.cjs';
import { fileMayFailRun, ownReporter } from '../hosted/own-reporters.cjs';
import { type HostRequest, type Served, sourceKey } from '../hosted/protocol.cjs';
import { TestReporter } from '../hosted/test-reporter.cjs';
import { findTestFiles, readArguments } from './files.js';

const preload = fileURLToPath(new URL('in-file.cjs', import.meta.url));
const processes = new Processes(strayMark, (extra) => ({ ...process.env, ...extra }));
const given = readArguments(process.argv.slice(2));

awaitFirstRequest();
const realRunner = ['--test', ...process.argv.slice(2).filter((word) => word !== '--test')];
if (given.values(/test-isolation$/).includes('none')) handOver('its files share one process', realRunner);
if (given.values(/^--test-reporter$/).some((name) => fileMayFailRun(name))) handOver(ownReporter, realRunner);
const [setupFile] = given.values(/^--test-global-setup$/);
const setup = setupFile && (await import(pathToFileURL(resolve(setupFile)).href));
await setup?.globalSetup?.();
const workers = setup ? 1 : Number(given.values(/^--test-concurrency$/).at(-1)) || availableParallelism() - 1;

async function runFile(file: string, reporter: TestReporter): Promise<void> {
  const { dir } = reporter.request;
  reporter.open({ file }, sourceKey({ file }));
  const started = processes.start({
    command: [process.execPath, '--require', preload, ...given.flags, resolve(dir, file)],
    cwd: process.cwd(),
    env: { NODE_TEST_CONTEXT: 'child' },
    realm: 'runner',
  });
  const exit = await started.exited;
  if (exit.code !== 0) {
    const output = started.tail();
    const message = `${file} ${describeExit(exit)}.\n${lastLines(output)}`.trim();
    reporter.fault({ message, stack: output }, { summary: true, crash: true });
  }
  reporter.close();
}

async function serve(request: HostRequest): Promise<Served> {
  const reporter = new TestReporter(request);
  const files =
    request.wanted ?? findTestFiles(process.cwd(), given).map((path) => ({ file: relative(request.dir, path) }));
  for (const { file } of reporter.inTurn(reporter.choose(files), workers)) await runFile(file, reporter);
  return { retained: setup ? 'twin' : 'nothing', ending: setup?.globalTeardown && 'teardown' };
}

await serveRequests(serve);
await setup?.globalTeardown?.();
process.exit();
