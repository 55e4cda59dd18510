// Leads programs and native modules, which do not use Node's sockets, to the slot's own data.
import childProcess = require('node:child_process');
import path = require('node:path');

import type { Link } from './link.cjs';
import { redirectSqliteDriver } from './sqlite-drivers.cjs';
import { variablesWithOwnStores, withOwnStores } from './sqlite-files.cjs';
import { type ClientCall, kindOfClient, redirectClient } from './store-clients.cjs';
import { withClientDefaults, withProxyPorts } from './store-ports.cjs';
import { type RouteSettings, withProxyUrls } from './store-routes.cjs';
import { wrap } from './wrap.cjs';

const prismaEngine = /(?:query|schema|migration)[_-]engine/;

export function watchStorePrograms(link: Link): void {
  const settingsNow = (): RouteSettings => link.currentSettings() as RouteSettings;
  const { kinds, clients, defaults } = (link.settings as RouteSettings).data;
  const isCopied = (word: string): boolean => kinds.some((kind) => kind === kindOfClient(word));

  // Node's own drivers are led as they connect, and have other defaults than the libraries for which these are meant.
  for (const [name, value] of Object.entries(defaults)) if (process.env[name] === value) delete process.env[name];

  const ownVariables = (env: ClientCall['env']): ClientCall['env'] => {
    const settings = settingsNow();
    return withClientDefaults(variablesWithOwnStores(env, settings), settings);
  };

  /** They are read as one text, since a port may follow its flag as a word of its own. */
  function ownWords(words: readonly unknown[], env: ClientCall['env']): string[] {
    const settings = settingsNow();
    const withUrls = words.map((word) => withProxyUrls(String(word), settings, env));
    return words.length > 0 ? withProxyPorts(withUrls.join('\0'), settings).split('\0') : [];
  }

  function redirect(file: string, call: ClientCall, cwd: unknown): ClientCall & { file: string } {
    const name = path.basename(file);
    const inContainer = name === 'docker' && call.args.includes('exec') && !call.args.includes('ping');
    const client = inContainer && call.args.flatMap((arg) => arg.split(/\s+/)).find(isCopied);
    if (client) {
      link.emit({ kind: 'uncopied', what: 'a database in Docker', why: `the twin runs ${client} inside a container` });
      return { ...call, file: 'false' };
    }
    const kind = isCopied(name) && kindOfClient(name);
    const folder = typeof cwd === 'string' ? path.resolve(cwd) : undefined;
    if (kind) return { file: clients[file] ?? file, ...redirectClient(kind, call, link, folder) };
    return { file: clients[file] ?? file, args: ownWords(call.args, call.env), env: ownVariables(call.env) };
  }

  /** Prisma hands its engine the schema, the variables and any address that is in code. */
  function withOwn(value: unknown): unknown {
    if (typeof value === 'string') return withOwnStores(value, settingsNow(), process.env);
    if (typeof value !== 'object' || value === null || Buffer.isBuffer(value)) return value;
    if (Array.isArray(value)) return value.map(withOwn);
    return Object.fromEntries(Object.entries(value).map(([key, one]) => [key, withOwn(one)]));
  }

  wrap<childProcess.ChildProcess>(childProcess.ChildProcess.prototype, 'spawn', (proceed, [given], child) => {
    const options = given as { file: string; args: string[]; envPairs?: string[]; cwd?: string };
    const [name = '', ...rest] = options.args;
    const variables = Object.fromEntries((options.envPairs ?? []).map((pair) => pair.split(/=(.*)/s, 2)));
    const { file, args, env } = redirect(options.file, { args: rest, env: variables }, options.cwd);
    const envPairs = Object.entries(env).map(([variable, value]) => `${variable}=${value}`);
    const result = proceed(
      Object.assign(options, { file, args: [file === options.file ? name : file, ...args], envPairs }),
    );
    if (prismaEngine.test(file) && child.stdin) wrap(child.stdin, 'write', (write, all) => write(...all.map(withOwn)));
    return result;
  });

  for (const name of ['spawnSync', 'execFileSync', 'execSync']) {
    wrap(childProcess, name, (proceed, [command, ...rest]) => {
      const options: childProcess.SpawnOptions = Object(rest.find((arg) => arg && !Array.isArray(arg)));
      const call = { args: rest.find(Array.isArray) ?? [], env: options.env ?? process.env };
      // A shell finds the stand-ins on its PATH.
      if (name === 'execSync' || options.shell) {
        const [line, ...args] = ownWords([command, ...call.args], call.env);
        const own = { ...options, env: ownVariables(call.env) };
        return name === 'execSync' ? proceed(line, own) : proceed(line, args, own);
      }
      const { file, args, env } = redirect(String(command), call, options.cwd);
      return proceed(file, args, { ...options, env });
    });
  }

  wrap(process, 'dlopen', (proceed, args) => {
    const result = proceed(...args);
    const [{ exports }, file] = args as [{ exports: Record<string, object> }, string];
    if (/sqlite3|\/@libsql[/+]/.test(file)) redirectSqliteDriver(exports, link);
    if (prismaEngine.test(file) && exports.QueryEngine) {
      const construct: ProxyHandler<object>['construct'] = (engine, [options, ...rest]) =>
        Reflect.construct(engine as new () => object, [withOwn(options), ...rest]);
      exports.QueryEngine = new Proxy(exports.QueryEngine, { construct });
    }
    if (file.includes('/libpq/') && kinds.includes('postgres')) {
      for (const name of ['$connect', '$connectSync']) {
        wrap(Reflect.get(exports.PQ ?? Object, 'prototype'), name, (connect, [address, ...rest]) => {
          const { args, env } = redirectClient('postgres', { args: [String(address ?? '')], env: process.env }, link);
          const own = String(args[0]).includes('://') ? args[0] : `${args[0]} host=${env.PGHOST} port=${env.PGPORT}`;
          return connect(env.PGHOST ? own : args[0], ...rest);
        });
      }
    }
    return result;
  });
}
