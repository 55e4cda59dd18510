// Runs first in every Node process and thread of a twin.
import Module = require('node:module');

import { probeContexts, watchChildren } from './children.cjs';
import type { ChannelEvent } from './events.cjs';
import { currentLink, openLink, shareLink } from './link.cjs';
import { createNodeProbe } from './node-probe.cjs';
import { watchPlaywright } from './playwright-library.cjs';
import { watchPorts } from './ports.cjs';
import { watchPuppeteer } from './puppeteer.cjs';
import { watchRequests } from './request-tags.cjs';
import { createSuiteProbe } from './suite-probe.cjs';
import { watchTraffic } from './traffic.cjs';
import { wrap } from './wrap.cjs';
import { watchWrites } from './writes.cjs';

export function install(channelDir: string): void {
  if (currentLink()) return;
  const link = openLink(channelDir);
  shareLink(link);

  const probe = createNodeProbe(link, process.env.WAYLAY_REALM === 'runner' ? 'runner' : 'server', watchRequests());
  Object.assign(probe, { suite: createSuiteProbe(link) });
  // Not enumerable, so that a check for leaked globals does not see it. Jest defines it again in its contexts.
  Object.defineProperty(globalThis, '__waylay', { value: probe, configurable: true });

  const told = new Set<string>();
  function tellOnce(event: ChannelEvent): void {
    const key = JSON.stringify(event);
    if (!told.has(key)) link.tell(event);
    told.add(key);
  }

  probeContexts(probe);
  watchChildren(link, tellOnce);
  watchPuppeteer(link);
  watchPorts(link, tellOnce);
  watchWrites(link, tellOnce);
  if (process.env.WAYLAY_TRAFFIC) watchTraffic(link);
  Module.syncBuiltinESMExports();

  wrap<Module>(Module.prototype, 'load', (proceed, args, module) => {
    const result = proceed(...args);
    if (/[\\/]playwright-core[\\/]index\.js$/.test(String(args[0]))) watchPlaywright(module.exports, link);
    return result;
  });
}
