// Puts the probe into every browser context that the Playwright library makes, in whichever process.
import type { Browser, BrowserContext, BrowserType, LaunchOptions } from 'playwright-core';
import type { ChannelEvent } from './events.cjs';
import type { Link } from './link.cjs';
import { pageProbeScript } from './page-probe.cjs';
import { wrap } from './wrap.cjs';

interface Library {
  chromium: BrowserType;
  _instrumentation: { addListener(listener: object): void };
}

const binding = '__waylayTell';

/** The contexts that are open, each with the hits that it has reported. */
export const openContexts = new Map<BrowserContext, Map<number, ChannelEvent>>();
/** Browsers that went away without being closed. */
export const lostBrowsers = new Set<Browser>();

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
    await Promise.all([
      context.exposeBinding(binding, (_, event: ChannelEvent) => {
        if (event.kind === 'hit') hits.set(event.site, event);
        link.tell(event);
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
}

function watchLaunches(library: Library, link: Link): void {
  const browserType = Object.getPrototypeOf(library.chromium);
  const defaults = (type: BrowserType): LaunchOptions | undefined =>
    Reflect.get(type, '_defaultLaunchOptions') ?? Reflect.get(library, '_defaultLaunchOptions');

  function withMovedPorts(type: BrowserType, given: unknown): unknown {
    const { args = [], proxy } = { ...defaults(type), ...(given as LaunchOptions) };
    const movable = type.name() === 'chromium' && !proxy && !args.some((arg) => arg.includes('host-resolver-rules'));
    if (!movable) needFixedPorts(link, type.name());
    const rules = hostResolverRules(link);
    return movable && rules ? { ...(given as object), args: [...args, rules] } : given;
  }

  wrap<BrowserType>(browserType, 'launch', async (proceed, [options], type) => {
    const browser = (await proceed(withMovedPorts(type, options))) as Browser;
    let closing = false;
    wrap(browser, 'close', (close, args) => {
      closing = true;
      return close(...args);
    });
    browser.once('disconnected', () => closing || lostBrowsers.add(browser));
    return browser;
  });
  wrap<BrowserType>(browserType, 'launchPersistentContext', (proceed, [dir, options], type) =>
    proceed(dir, withMovedPorts(type, options)),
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
  link.tell({ kind: 'fixed-ports', what });
  if (hostResolverRules(link)) throw new Error(`EADDRINUSE: the twin's ports were moved, and ${what} cannot follow`);
}

/** The flag that makes Chromium follow the twin's moved ports while its URLs stay as they are. */
export function hostResolverRules(link: Link): string | undefined {
  const rules = Object.entries(link.settings.ports).flatMap(([from, to]) => [
    `MAP *localhost:${from} localhost:${to}`,
    `MAP 127.0.0.1:${from} 127.0.0.1:${to}`,
    `MAP 0.0.0.0:${from} 127.0.0.1:${to}`,
    `MAP [::1]:${from} [::1]:${to}`,
  ]);
  return rules.length > 0 ? `--host-resolver-rules=${rules.join(',')}` : undefined;
}
