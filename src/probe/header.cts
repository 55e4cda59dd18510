// The line at the top of an instrumented file. It reports the load, and makes a probe in a realm that was given none.
import { askingProbe, askSuffix, type PageScope } from './asking-probe.cjs';
import type { Probe, ProbeEvent } from './events.cjs';

export interface HeaderSettings {
  readonly preload: string;
  /** Where a realm with nothing but `fetch` reports. It holds the run's secret. */
  readonly url: string;
}

interface Scope extends PageScope {
  __waylay?: Probe;
  process?: { getBuiltinModule?(name: 'module'): { createRequire(from: string): (path: string) => void } };
  WorkerGlobalScope?: unknown;
  fetch?: typeof fetch;
  Object: ObjectConstructor;
  /** Vue and Angular templates cannot see a global, so they find the probe here. */
  Array: ArrayConstructor;
  Date: DateConstructor;
}

// Becomes one line of someone else's file: no comments, no names of its own scope, and no recent syntax.
function announce(scope: Scope, file: number, preload: string, url: string, ofPage: () => Probe | undefined): void {
  try {
    const node = scope.process;
    const builtin = node ? node.getBuiltinModule : null;
    if (!scope.__waylay && builtin) builtin('module').createRequire(preload)(preload);
  } catch (_) {}
  try {
    const asking = !scope.__waylay && scope.document ? ofPage() : null;
    if (asking) scope.Object.defineProperty(scope, '__waylay', { value: asking });
  } catch (_) {}
  try {
    if (!scope.__waylay) {
      const told: Record<string, { event: ProbeEvent; at: number }> = {};
      const pages = scope.WorkerGlobalScope && scope.BroadcastChannel ? new scope.BroadcastChannel('waylay') : null;
      const post = scope.fetch;
      const send = (event: ProbeEvent): void => {
        if (pages) pages.postMessage(event);
        else if (post)
          post(url, { method: 'POST', mode: 'no-cors', keepalive: true, body: scope.JSON.stringify(event) }).catch(
            () => 0,
          );
      };
      const tell = (key: string, event: ProbeEvent): boolean => {
        const last = told[key];
        const at = scope.Date.now();
        if (last && at >= last.at && at < last.at + 50) return false;
        told[key] = { event, at };
        try {
          send(event);
        } catch (_) {}
        return false;
      };
      if (pages) {
        pages.onmessage = (message) => message.data || scope.Object.values(told).map((last) => send(last.event));
      }
      const probe = (site: number): boolean => tell(`h${site}`, { kind: 'hit', site, realm: 'web-worker' });
      probe.differs = (site: number): unknown => tell(`d${site}`, { kind: 'differs', site, realm: 'web-worker' });
      probe.load = (loaded: number): unknown => tell(`l${loaded}`, { kind: 'load', file: loaded, realm: 'web-worker' });
      scope.Object.defineProperty(scope, '__waylay', { value: probe });
    }
    (scope.__waylay as { load(file: number, url: string): void }).load(file, url);
    scope.Object.defineProperty(scope.Array, '__waylay', { value: scope.__waylay, configurable: true });
  } catch (_) {}
}

export function headerFor(file: number, { preload, url }: HeaderSettings): string {
  const ofPage = `() => (${askingProbe})(globalThis, ${JSON.stringify(url + askSuffix)})`;
  const call = `(${announce})(globalThis, ${file}, ${JSON.stringify(preload)}, ${JSON.stringify(url)}, ${ofPage});`;
  return call.replace(/\s*\n\s*/g, ' ');
}
