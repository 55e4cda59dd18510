// Runs inside a worker. When a journey waits for something in a page that nothing can change any more, this skips
// ahead to the wait's own timeout. The servers need no watching: they reach a page only by a request or a socket.
import type { BrowserContext, Frame } from 'playwright-core';
import { type PageActivity, readingScript, trackingScript } from '../../probe/page-activity.cjs';
import { onEachContext, openContexts, unlisted } from '../../probe/playwright-library.cjs';
import { wrap } from '../../probe/wrap.cjs';

interface Timer {
  readonly handle: NodeJS.Timeout;
  readonly ms: number;
  readonly due: number;
  fire(): void;
}

/** A call to the browser. One that is `passive` only looks at the page, again and again, until it finds what it wants. */
interface Call {
  readonly passive: boolean;
  /** What had happened when it last looked, if all was quiet then. */
  lastLook?: string;
  /** The timers that were pending then. */
  lastTimers?: readonly Timer[];
}

const now = performance.now.bind(performance);
const { setTimeout: later } = globalThis;
/** Playwright pauses for no longer than this between two looks. A timer that is longer, or outlasts a look, is a deadline. */
const longestPauseMs = 1000;
const ownPauseMs = 100;

const timers = new Set<Timer>();
const calls = new Set<Call>();
const traffic = new Map<BrowserContext, { pending: Set<unknown>; requests: number }>();
/** Set while the running journey may be hurried. It is asked before each skip, and may refuse. */
let maySkip: (() => boolean) | undefined;
let followsCalls = false;
let followsNavigations = false;

export function hurry(permission: typeof maySkip): void {
  maySkip = permission;
}

export function watchForQuiet(): void {
  wrap(globalThis, 'setTimeout', (proceed, args) => {
    const handle = proceed(...args) as NodeJS.Timeout;
    const [callback, ms] = args as [() => void, number];
    if (!maySkip || !(ms > 0) || !isPlaywrightsOwn()) return handle;
    pendingTimers();
    timers.add({ handle, ms, due: now() + ms, fire: callback });
    const [call] = calls;
    if (call?.passive && ms >= 50 && ms <= longestPauseMs) afterVainLook(call).catch(() => {});
    return handle;
  });
  onEachContext(async (context) => maySkip && watchContext(context));
}

function isPlaywrightsOwn(): boolean {
  const caller = new Error().stack?.split('\n').find((line) => /^\s+at /.test(line) && !line.includes('.cjs:'));
  return /[\\/]playwright(-core)?[\\/](lib|src)[\\/]/.test(caller ?? '');
}

function pendingTimers(): Timer[] {
  for (const timer of timers) if (Reflect.get(timer.handle, '_destroyed')) timers.delete(timer);
  return [...timers];
}

async function watchContext(context: BrowserContext): Promise<void> {
  if (!followsCalls) followCalls(Reflect.get(context, '_connection'));
  const seen = { pending: new Set<unknown>(), requests: 0 };
  traffic.set(context, seen);
  context.once('close', () => traffic.delete(context));
  context.on('request', (request) => {
    seen.requests++;
    seen.pending.add(request);
  });
  context.on('requestfinished', (request) => seen.pending.delete(request));
  context.on('requestfailed', (request) => seen.pending.delete(request));
  context.once('page', (page) => followsNavigations || followNavigations(page.mainFrame()));
  await context.addInitScript(trackingScript);
}

function followCalls(connection: object): void {
  followsCalls = true;
  wrap(connection, 'sendMessageToServer', (proceed, args) => {
    const [{ _type: type }, method, params] = args as [{ _type: string }, string, Record<string, unknown> | undefined];
    // From here on, the page may be waiting for the journey's own code.
    if (method === 'exposeBinding' && !String(params?.name).startsWith('__waylay')) traffic.clear();
    if (params?.expression === readingScript) return proceed(...args);
    const looks = type === 'Frame' && (method === 'expect' || Boolean(params?.selector));
    // A signal may end the wait at a time that no timer here shows.
    const call = { passive: looks && !params?.delay && !(args[3] as { signal?: unknown } | undefined)?.signal };
    calls.add(call);
    return (proceed(...args) as Promise<unknown>).finally(() => calls.delete(call));
  });
}

/** A wait for a URL only listens, so the looks are made for it. */
function followNavigations(frame: Frame): void {
  followsNavigations = true;
  wrap(Object.getPrototypeOf(frame), 'waitForNavigation', (proceed, args) => {
    const call = { passive: !(args[0] as { signal?: unknown } | undefined)?.signal };
    function lookSoon(): void {
      if (!maySkip || !call.passive || !calls.has(call)) return;
      later(() => afterVainLook(call).then(lookSoon, lookSoon), ownPauseMs).unref();
    }
    calls.add(call);
    lookSoon();
    return (proceed(...args) as Promise<unknown>).finally(() => calls.delete(call));
  });
}

/** Two looks in vain, with all quiet at each and nothing in between, show that no later look will do better. */
async function afterVainLook(call: Call): Promise<void> {
  const { lastLook, lastTimers = [] } = call;
  call.lastLook = undefined;
  call.lastTimers = pendingTimers();
  const contexts = [...openContexts.keys()];
  const isStill = (): boolean =>
    calls.size === 1 &&
    calls.has(call) &&
    contexts.every((context) => traffic.get(context)?.pending.size === 0 && context.serviceWorkers().length === 0);
  if (!isStill()) return;
  const frames = contexts.flatMap((context) => context.pages()).flatMap((page) => page.frames());
  const pages = await Promise.all(frames.map((one) => unlisted(one, () => one.evaluate<PageActivity>(readingScript))));

  const own = pendingTimers();
  const [deadline] = own.filter(({ ms }) => ms > longestPauseMs).sort((a, b) => a.due - b.due);
  if (!deadline || isJourneyBusy(own) || !isStill()) return;
  if (pages.some(({ quietMs }) => now() + quietMs <= deadline.due)) return;

  call.lastLook = String([contexts.map((one) => traffic.get(one)?.requests), pages.map(({ turns }) => turns)]);
  const endsSoon = own.some((timer) => timer.ms <= longestPauseMs && lastTimers.includes(timer));
  if (call.lastLook !== lastLook || endsSoon || !maySkip?.()) return;
  clearTimeout(deadline.handle);
  deadline.fire();
}

/** A journey may begin a wait, and go on to bring about what it waits for. */
function isJourneyBusy(own: readonly Timer[]): boolean {
  const active = process.getActiveResourcesInfo();
  const hasTimers =
    active.filter((kind) => kind === 'Timeout').length > own.filter(({ handle }) => handle.hasRef()).length;
  return hasTimers || active.some((kind) => /^(?:TCPSocket|Connect|FSReq|GetAddrInfo)/.test(kind));
}
