// WebdriverIO's own command, which reads the config and starts the services. Where it would run every spec once, this has it
// run them as asked, one at a time.
import { join, relative } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { isLoopback } from '../../probe/store-address.cjs';
import { type Method, wrap } from '../../probe/wrap.cjs';
import { awaitFirstRequest, link, serveRequests, strayMark } from '../hosted/mailbox.cjs';
import { type HostRequest, packageVariable, type Served, sourceKey } from '../hosted/protocol.cjs';
import { TestReporter } from '../hosted/test-reporter.cjs';
import {
  type Capability,
  type Launcher,
  type LauncherConfig,
  type Spec,
  taskVariable,
  type WorkerTask,
} from './launcher.cjs';
import { Workers } from './workers.js';

interface Task extends WorkerTask {
  readonly capability: Capability;
  readonly spec: Spec;
}

const load = (path: string) => import(pathToFileURL(join(process.env[packageVariable] as string, path)).href);

function adapt(launcher: Launcher, config: LauncherConfig): void {
  config.bail = 0;
  Object.assign(launcher._args, { specFileRetries: 0, updateSnapshots: 'none' });
  Object.assign(config.runnerEnv, { WAYLAY_REALM: 'runner', WAYLAY_PROCESS: strayMark });
  // With any other framework, a spec file is one journey.
  if (config.framework === 'mocha' && [config.runner].flat()[0] === 'local')
    config.execArgv = [
      ...(config.execArgv ?? []),
      '--require',
      fileURLToPath(new URL('in-worker.cjs', import.meta.url)),
    ];
}

/** If your own dev server answers there, its pages report nothing, and only this shows that the twin must start the app. */
function reportVisit(baseUrl = ''): void {
  const url = URL.canParse(baseUrl) ? new URL(baseUrl) : undefined;
  if (url && isLoopback(url.hostname)) link.emit({ kind: 'visit', port: Number(url.port) });
}

function tasksOf(launcher: Launcher, capabilities: readonly Capability[], dir: string): Task[] {
  return capabilities.flatMap((capability, index) => {
    const { browserName = 'browser' } = capability.alwaysMatch ?? capability;
    const project = capabilities.length > 1 ? `${browserName} ${index + 1}` : undefined;
    return launcher._formatSpecs(capability, -1).map((spec) => {
      const files = spec.files.map((file) => relative(dir, file.startsWith('file:') ? fileURLToPath(file) : file));
      return { capability, project, spec, files };
    });
  });
}

async function serveAll(run: Method, args: unknown[], launcher: Launcher): Promise<number> {
  const [config, capabilities] = args as [LauncherConfig, Capability | Capability[]];
  adapt(launcher, config);
  const workers = new Workers(launcher.runner);
  let running: Task | undefined;
  wrap(launcher, '_formatSpecs', (proceed, [capability, ...rest]) => {
    if (!running) return proceed(capability, ...rest);
    return capability === running.capability ? [running.spec] : [];
  });

  async function runTask(task: Task, reporter: TestReporter): Promise<void> {
    const { files, project } = task;
    const source = { file: files[0] as string, project };
    config.runnerEnv[taskVariable] = JSON.stringify({ files, project, baseUrl: config.baseUrl } satisfies WorkerTask);
    Object.assign(launcher, { _schedule: [], _exitCode: 0 });
    running = task;
    reporter.open(source, sourceKey(source));
    if (await run(...args)) reporter.fault(workers.lastProblem(), { summary: true, crash: true });
    reporter.close();
    running = undefined;
  }

  await serveRequests(async (request: HostRequest): Promise<Served> => {
    reportVisit(config.baseUrl);
    const reporter = new TestReporter(request);
    const sources = tasksOf(launcher, [capabilities].flat(), request.dir).flatMap((task) =>
      task.files.map((file) => ({ file, project: task.project, task })),
    );
    for (const task of new Set(reporter.choose(sources).map((source) => source.task)))
      if (!reporter.stopped) await runTask(task, reporter);
    return { retained: 'twin', ending: config.onComplete?.length ? 'teardown' : undefined };
  });
  return 0;
}

wrap((await load('build/index.js')).Launcher.prototype, '_runMode', serveAll);
awaitFirstRequest();
await load('bin/wdio.js');
