// Watches the variables that a Node process really gets: at its start, and whenever it loads a file of them.
import fs = require('node:fs');
import path = require('node:path');
import vm = require('node:vm');

import { callingFiles } from './callers.cjs';
import { isEnvFile, parseEnvFile } from './env-file.cjs';
import { refuseStore } from './hosts.cjs';
import type { Link } from './link.cjs';
import { absolutePathOf, onRead } from './reads.cjs';
import { secretsIn } from './secret-values.cjs';
import { type RemoteStore, remoteStoresIn } from './store-address.cjs';
import { wrap } from './wrap.cjs';

const { openSync, closeSync, readFileSync } = fs;
const { nextTick } = process;

/** These only start other programs, perhaps with other values. Those programs are judged by what they get. */
const launcher =
  /^(?:np[mx](?:-cli)?|pnp[mx]|yarn(?:pkg|-[\d.]+)?|corepack|cross-env(?:-shell)?|dotenvx?|env-cmd|npm-run-all|run-[sp]|concurrently|turbo|nx|lerna|wireit|start-(?:server-and-)?test|server-test)(?:\.c?js)?$/;

export function watchVariables(link: Link): void {
  const reportSecrets = (variables: NodeJS.Dict<string>): void => {
    const secrets = secretsIn(variables);
    if (secrets.length > 0) link.emit({ kind: 'secrets', secrets });
  };
  const storesIn = (variables: NodeJS.Dict<string>): RemoteStore[] =>
    remoteStoresIn(variables, link.settings.allowHosts);

  reportSecrets(process.env);
  if (launcher.test(path.basename(process.argv[1] ?? ''))) return;
  for (const store of storesIn(process.env)) refuseStore(link, store);

  // Jest gives each file of tests a context with a `process` of its own.
  let context: WeakRef<{ process?: NodeJS.Process }> | undefined;
  wrap(vm, 'createContext', (proceed, args) => {
    context = new WeakRef(proceed(...args) as object);
    return context.deref();
  });

  /** What the files of this turn of the event loop hold. A later file wins, and so does a variable that is set. */
  let loaded: NodeJS.Dict<string> | undefined;

  function load(file: string | undefined): undefined {
    const variables = file ? variablesOf(file) : {};
    reportSecrets(variables);
    if (!loaded && storesIn(variables).length === 0) return;
    if (!loaded) refuseUnlessOverridden(context?.deref()?.process ?? process);
    // Vite reads every variable, and hands on only those that are meant for pages.
    const byVite = callingFiles()[0]?.includes('/node_modules/vite/');
    const kept = Object.entries(variables).filter(([name]) => !byVite || /^(?:VITE|PUBLIC)_/.test(name));
    loaded = { ...loaded, ...Object.fromEntries(kept) };
  }

  /** A second file or a line of code may still override the value, until the app asks for it or the turn ends. */
  function refuseUnlessOverridden(owner: NodeJS.Process): void {
    const { env } = owner;
    const watched = new Proxy(env, {
      get(_, name: string) {
        const stores = typeof name === 'string' ? storesIn({ [name]: env[name] }) : [];
        if (stores[0] && !/\/node_modules\/(?:@next\/env|@?dotenv)/.test(callingFiles()[0] ?? ''))
          refuseStore(link, stores[0]);
        return env[name];
      },
      set: (_, name, value) => Reflect.set(env, name, value),
    });
    owner.env = watched;
    nextTick(() => {
      if (owner.env === watched) owner.env = env;
      for (const store of storesIn({ ...loaded, ...owner.env })) refuseStore(link, store);
      loaded = undefined;
    });
  }

  onRead((file) => isEnvFile(file) && load(file));
  wrap(process, 'loadEnvFile', (proceed, args) => load(absolutePathOf(args[0] ?? '.env')) ?? proceed(...args));
}

/** By its descriptor, so that this read is not itself seen as one. The caller will hear of a file that is missing. */
function variablesOf(file: string): NodeJS.Dict<string> {
  try {
    // A pipe, as password managers use, can be read only once.
    if (!fs.statSync(file).isFile()) return {};
    const descriptor = openSync(file, 'r');
    const text = readFileSync(descriptor, 'utf8');
    closeSync(descriptor);
    return parseEnvFile(text);
  } catch {
    return {};
  }
}
