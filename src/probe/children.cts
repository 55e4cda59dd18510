// Carries the probe into every child process and `vm` context, whatever environment it is given.
import childProcess = require('node:child_process');
import path = require('node:path');
import vm = require('node:vm');

import { channelFiles, type Probe, workerVariable } from './events.cjs';
import type { Link } from './link.cjs';
import { reportNativeClient } from './native-clients.cjs';
import { pathsReadBy } from './source-reads.cjs';
import { wrap } from './wrap.cjs';

const inherited = ['WAYLAY_PROCESS', 'WAYLAY_REALM', workerVariable].map((name) => [name, process.env[name]] as const);
const runtimesWithNoProbe = /^(workerd|deno|bun)(\.exe)?$/;
const idleFeatures = [
  'WebUIOmniboxPopup',
  'WebUIOmniboxAimPopup',
  'WebUIOmniboxFullPopup',
  'PreloadTopChromeWebUI',
  'InitialWebUI',
  'WebUIReloadButton',
  'SpareRendererForSitePerProcess',
];
const unwatchedClients = /\b(sqlite3|psql|mysql|mongosh|redis-cli|docker|curl|wget)\b/;

export function preloadOption(channelDir: string): string {
  return `--require ${JSON.stringify(path.join(channelDir, channelFiles.preload))}`;
}

/** A full Chromium renders parts of its own window for every new context, and starts a spare renderer. No page needs either. */
function withoutIdleWork(arg: string): string {
  return arg.startsWith('--disable-features=') ? [arg, ...idleFeatures].join(',') : arg;
}

export function watchChildren(link: Link, emitOnce: Link['emit']): void {
  const option = preloadOption(link.dir);

  function withProbe(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
    const options = env.NODE_OPTIONS ?? '';
    const NODE_OPTIONS = options.includes(link.dir) ? options : `${option} ${options}`.trim();
    const marks = inherited.map(([name, atStart]) => [name, process.env[name] ?? atStart]);
    return { ...Object.fromEntries(marks.filter(([, value]) => value)), ...env, NODE_OPTIONS };
  }

  /** `line` has the arguments too. */
  function reportCommand(command: string, line: string, cwd: unknown): void {
    for (const file of pathsReadBy(line, typeof cwd === 'string' ? cwd : '')) emitOnce({ kind: 'read', file });
    const program = path.basename(command);
    if (runtimesWithNoProbe.test(program)) emitOnce({ kind: 'no-probe', what: program });
    const client = command.match(unwatchedClients)?.[0];
    if (client) emitOnce({ kind: 'outside', what: client });
  }

  // Every asynchronous way to start a process ends here.
  wrap(childProcess.ChildProcess.prototype, 'spawn', (proceed, [given]) => {
    const options = given as { file: string; args: string[]; envPairs?: string[]; cwd?: string };
    reportCommand(
      options.args[1] === '-c' ? String(options.args[2]) : options.file,
      options.args.join(' '),
      options.cwd,
    );
    if (options.args.some((arg) => arg.startsWith('--headless'))) options.args = options.args.map(withoutIdleWork);
    const env = Object.fromEntries((options.envPairs ?? []).map((pair) => pair.split(/=(.*)/s, 2)));
    reportNativeClient(options.file, env, emitOnce);
    options.envPairs = Object.entries(withProbe(env)).map(([name, value]) => `${name}=${value}`);
    return proceed(options);
  });

  for (const name of ['spawnSync', 'execSync', 'execFileSync']) {
    wrap(childProcess, name, (proceed, args) => {
      const { cwd } = Object(args.find((arg) => Object(arg).cwd));
      reportCommand(String(args[0]), [args[0], Array.isArray(args[1]) ? args[1] : []].flat().join(' '), cwd);
      const hasEnv = (arg: unknown): arg is { env: NodeJS.ProcessEnv } => Boolean((arg as { env?: unknown })?.env);
      return proceed(...args.map((arg) => (hasEnv(arg) ? { ...arg, env: withProbe(arg.env) } : arg)));
    });
  }
}

export function probeContexts(probe: Probe): void {
  function give(context: unknown): unknown {
    const property = { value: probe, configurable: true };
    if (typeof context === 'object' && context) Reflect.defineProperty(context, '__waylay', property);
    return context;
  }
  wrap(vm, 'createContext', (proceed, args) => give(proceed(...args)));
  wrap(vm.Script.prototype, 'runInContext', (proceed, [context, ...rest]) => proceed(give(context), ...rest));
}
