// Puts the probe into every browser context that the Playwright library makes, in whichever process.
import type { Browser, BrowserContext, BrowserType, LaunchOptions } from 'playwright-core';
import { usesProxy, withResolverRules } from './browser-hosts.cjs';
import { relayRules } from './browser-relay.cjs';
import type { ChannelEvent } from './events.cjs';
import type { Link } from './link.cjs';
import { pageProbeScript } from './page-probe.cjs';
import { blockByRouting, reportHosts } from './page-requests.cjs';
import { recordCalls, recordContext } from './recording/browser.cjs';
import { tagsRequests } from './request-tags.cjs';
import { wrap } from './wrap.cjs';

interface Library {
  chromium: BrowserType;
  _connection: object;
  _instrumentation: { addListener(listener: object): void };
}

const binding = '__waylayTell';

/** The contexts that are open, each with the hits that it has reported. */
export const openContexts = new Map<BrowserContext, Map<number, ChannelEvent>>();
/** Browsers that went away without being closed. */
export const lostBrowsers = new Set<Browser>();

/** Browsers that block hosts by themselves. */
const withRules = new WeakSet<Browser>();

function followsRules(context: BrowserContext): boolean {
  const browser = context.browser();
  return browser !== null && withRules.has(browser) && !Reflect.get(context, '_options')?.proxy;
}

const contextHooks: ((context: BrowserContext) => Promise<unknown>)[] = [];

export function onEachContext(hook: (typeof contextHooks)[number]): void {
  contextHooks.push(hook);
}

/** Runs calls without showing them as steps. Older versions take a boolean, which the object serves as. */
export function unlisted<T>(owner: object, calls: () => Promise<T>): Promise<T> {
  return Reflect.get(owner, '_wrapApiCall').call(owner, calls, { internal: true });
}

export function watchPlaywright(library: Library, link: Link): void {
  async function probe(context: BrowserContext): Promise<void> {
    const hits = new Map<number, ChannelEvent>();
    openContexts.set(context, hits);
    context.once('close', () => openContexts.delete(context));
    reportHosts(context, link);
    recordContext(context, (calls) => unlisted(context, calls));
    await Promise.all([
      followsRules(context) || blockByRouting(context, link),
      context.exposeBinding(binding, (_, event: ChannelEvent) => {
        if (event.kind === 'hit') hits.set(event.site, event);
        link.emit(event);
      }),
      context.addInitScript(pageProbeScript(link.read().site, binding)),
      ...contextHooks.map((hook) => hook(context)),
    ]);
  }

  library._instrumentation.addListener({
    runAfterCreateBrowserContext: (context: BrowserContext) =>
      openContexts.has(context) || unlisted(context, () => probe(context)),
  });
  watchLaunches(library, link);
  recordCalls(library._connection);
}

function watchLaunches(library: Library, link: Link): void {
  const browserType = Object.getPrototypeOf(library.chromium);
  const defaults = (type: BrowserType): LaunchOptions | undefined =>
    Reflect.get(type, '_defaultLaunchOptions') ?? Reflect.get(library, '_defaultLaunchOptions');

  async function withLaunchRules(type: BrowserType, given: unknown): Promise<{ options: unknown; blocks: boolean }> {
    const { args = [], proxy } = { ...defaults(type), ...(given as LaunchOptions) };
    const isChromium = type.name() === 'chromium';
    if (!isChromium || proxy || args.some((arg) => arg.includes('host-resolver-rules')))
      needFixedPorts(link, type.name());
    link.emit({ kind: 'browser' });
    if (!isChromium) return { options: given, blocks: false };
    // Where no host may be reached, a proxy that only the environment names has nothing to do.
    const { reachable, allowHosts } = link.currentSettings();
    const needsNoProxy =
      reachable?.length === 0 && allowHosts.length === 0 && !args.some((arg) => arg.startsWith('--proxy-'));
    const direct = !proxy && needsNoProxy && usesProxy(args) ? ['--no-proxy-server'] : [];
    const blocks = !proxy && (needsNoProxy || !usesProxy(args));
    const relays = tagsRequests() ? await relayRules(link) : [];
    return {
      options: { ...(given as object), args: withResolverRules([...args, ...direct], link, blocks, relays) },
      blocks,
    };
  }

  wrap<BrowserType>(browserType, 'launch', async (proceed, [given], type) => {
    const { options, blocks } = await withLaunchRules(type, given);
    const browser = (await proceed(options)) as Browser;
    if (blocks) withRules.add(browser);
    let closing = false;
    wrap(browser, 'close', (close, args) => {
      closing = true;
      return close(...args);
    });
    browser.once('disconnected', () => closing || lostBrowsers.add(browser));
    return browser;
  });
  wrap<BrowserType>(browserType, 'launchPersistentContext', async (proceed, [dir, options], type) =>
    proceed(dir, (await withLaunchRules(type, options)).options),
  );
  for (const name of ['connect', 'connectOverCDP']) {
    wrap(browserType, name, (proceed, args) => {
      needFixedPorts(link, 'a browser that was started elsewhere');
      return proceed(...args);
    });
  }
}

/** Such a browser would go to the real ports, where somebody else's app answers. */
export function needFixedPorts(link: Link, what: string): void {
  link.emit({ kind: 'fixed-ports', what });
  if (Object.keys(link.settings.ports).length > 0)
    throw new Error(`EADDRINUSE: the twin's ports were moved, and ${what} cannot follow`);
}
