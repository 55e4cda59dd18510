// Runs first in every Node process and thread of a twin.
import Module = require('node:module');

import { probeContexts, watchChildren } from './children.cjs';
import { workerVariable } from './events.cjs';
import { watchHosts } from './hosts.cjs';
import { currentLink, type Link, openLink, shareLink } from './link.cjs';
import { watchNativeClients } from './native-clients.cjs';
import { createNodeProbe } from './node-probe.cjs';
import './real-clock.cjs';
import { watchPorts } from './ports.cjs';
import { watchPuppeteer } from './puppeteer.cjs';
import { installRecording } from './recording/install.cjs';
import { recordSupertest } from './recording/requests.cjs';
import { watchRequests } from './request-tags.cjs';
import { watchSourceReads } from './source-reads.cjs';
import { watchSqlite } from './sqlite-drivers.cjs';
import { watchLogins } from './store-logins.cjs';
import { watchStorePrograms } from './store-programs.cjs';
import { watchStoreSockets } from './store-sockets.cjs';
import { createSuiteProbe } from './suite-probe.cjs';
import { watchVariables } from './variables.cjs';
import { tagOwnWork } from './worker-tags.cjs';
import { wrap } from './wrap.cjs';
import { watchWrites } from './writes.cjs';

// Every process pays for what the probe loads, and few need these.
const loadPlaywright = (): typeof import('./playwright-library.cjs') => require('./playwright-library.cjs');
const loadTraffic = (): typeof import('./traffic.cjs') => require('./traffic.cjs');

export function install(channelDir: string): void {
  if (currentLink()) return;
  const link = openLink(channelDir);
  shareLink(link);

  const callers = watchRequests(link);
  const worker = process.env[workerVariable];
  if (worker) tagOwnWork(link)(Number(worker));
  const probe = createNodeProbe(link, process.env.WAYLAY_REALM === 'runner' ? 'runner' : 'server', callers);
  Object.assign(probe, { suite: createSuiteProbe(link) });
  // Not enumerable, so that a check for leaked globals does not see it. Jest defines it again in its contexts.
  Object.defineProperty(globalThis, '__waylay', { value: probe, configurable: true });
  // Vue and Angular templates cannot see a global, so they find the probe here.
  Reflect.defineProperty(Array, '__waylay', { value: probe, configurable: true });

  const emitted = new Set<string>();
  function emitOnce(event: Parameters<Link['emit']>[0]): void {
    const key = JSON.stringify(event);
    if (!emitted.has(key)) link.emit(event);
    emitted.add(key);
  }

  probeContexts(probe);
  watchChildren(link, emitOnce);
  watchPuppeteer(link);
  watchPorts(link, emitOnce);
  watchHosts(link);
  watchNativeClients(emitOnce);
  watchWrites(link, emitOnce);
  watchSourceReads(link, emitOnce);
  watchVariables(link);
  // These come last and so act first: the others see a store's address only once it leads to the slot's copy.
  if (link.settings.data) for (const watch of [watchStoreSockets, watchStorePrograms, watchSqlite]) watch(link);
  if (process.env.WAYLAY_TRAFFIC) loadTraffic().watchTraffic(link);
  installRecording(link, callers);
  Module.syncBuiltinESMExports();

  wrap<Module>(Module.prototype, 'load', (proceed, args, module) => {
    const result = proceed(...args);
    if (/[\\/]playwright-core[\\/]index\.js$/.test(String(args[0])))
      loadPlaywright().watchPlaywright(module.exports, link);
    recordSupertest(String(args[0]), module);
    if (link.settings.data) watchLogins(String(args[0]), module, link.settings.data);
    return result;
  });
}
