// Reports the hosts that Playwright's pages reach, and blocks them in a browser that takes no rules.
import type { BrowserContext, Page, Request, Route } from 'playwright-core';
import { outsideHostOf } from './browser-hosts.cjs';
import { reportPageHost } from './hosts.cjs';
import type { Link } from './link.cjs';
import { isAllowed } from './store-address.cjs';
import { wrap } from './wrap.cjs';

/** A host counts only once a request is known to have left for it, so that a mock never makes its host reachable. */
export function reportHosts(context: BrowserContext, link: Link): void {
  const report = (address: string): void => reportHostOf(address, link);
  /** The requests that a mock may answer. */
  const undecided = new WeakMap<Request, 'route' | 'service worker'>();

  context.on('request', (request) => {
    if (!outsideHostOf(request.url())) return;
    if (hasRouteFor(request, context)) undecided.set(request, 'route');
    else if (context.serviceWorkers().length > 0 && !request.serviceWorker()) undecided.set(request, 'service worker');
    else report(request.url());
  });
  // Playwright calls this method when a route continues, and when the last one falls back.
  onEachRoute(context, (route) =>
    wrap(route, '_innerContinue', (proceed, args) => {
      report(route.request().url());
      return proceed(...args);
    }),
  );
  // A route can imitate any failure, so the failure of its request shows nothing.
  context.on('requestfailed', (request) => {
    if (undecided.get(request) === 'service worker' && isNetworkError(request.failure()?.errorText))
      report(request.url());
  });
  context.on('response', (response) => {
    if (!undecided.has(response.request())) return;
    Reflect.get(response, '_wrapApiCall')
      .call(response, () => response.serverAddr(), { internal: true })
      .then((address: unknown) => address && report(response.url()))
      // The page has closed.
      .catch(() => {});
  });
  onEachPage(context, (page) => page.on('websocket', (socket) => report(socket.url())));
}

/** Routing turns the browser's cache off, so this is not the first choice. */
export async function blockByRouting(context: BrowserContext, link: Link): Promise<void> {
  const { reachable, allowHosts } = link.currentSettings();
  if (!reachable) return;
  const isBlocked = ({ href }: URL): boolean => {
    const host = outsideHostOf(href);
    return host !== undefined && !isAllowed(host, [...reachable, ...allowHosts]);
  };
  function block(route: Route): Promise<void> {
    reportHostOf(route.request().url(), link);
    return route.abort('namenotresolved');
  }

  // The journey's own routes come first, and one that continues would skip the route that is added here.
  onEachRoute(context, (route) =>
    wrap(route, 'continue', (proceed, args) => {
      const { url = route.request().url() } = (args[0] ?? {}) as { url?: string };
      return isBlocked(new URL(url)) ? block(route) : proceed(...args);
    }),
  );
  await context.route(isBlocked, block);
  await context.routeWebSocket?.(isBlocked, (socket) => {
    reportHostOf(socket.url(), link);
    return socket.close();
  });
}

function reportHostOf(address: string, link: Link): void {
  const host = outsideHostOf(address);
  if (host) reportPageHost(link, host);
}

/** Playwright routes no request that follows a redirect. */
function hasRouteFor(request: Request, context: BrowserContext): boolean {
  const handlers: { matches(url: string): boolean }[] = [context, ...context.pages()].flatMap(
    (owner) => Reflect.get(owner, '_routes') ?? [],
  );
  return !request.redirectedFrom() && handlers.some((handler) => handler.matches(request.url()));
}

function onEachPage(context: BrowserContext, visit: (page: Page) => void): void {
  for (const page of context.pages()) visit(page);
  context.on('page', visit);
}

/** Shows each intercepted request to `visit` before any handler gets it. */
function onEachRoute(context: BrowserContext, visit: (route: Route) => void): void {
  function watch(owner: BrowserContext | Page): void {
    wrap(owner, '_onRoute', (proceed, [route]) => {
      visit(route as Route);
      return proceed(route);
    });
  }
  watch(context);
  onEachPage(context, watch);
}

/** False for a request that a mock turned down or the page gave up, which may never have left the browser. */
function isNetworkError(error = ''): boolean {
  return /^net::ERR_(?!FAILED|ABORTED|BLOCKED_)/.test(error);
}
