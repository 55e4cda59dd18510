// The probe of a page or frame. It is sent to the browser as text, so it may use nothing from this module.
import type { Probe } from './events.cjs';
import { type Emit, withUnloadReports } from './page-unload.cjs';
import { mostValues } from './recording/events.cjs';
import { valueNoter } from './recording/values.cjs';

/** `binding` names a function that the browser's driver has put in the page. No content security policy can block it. */
export function installPageProbe(
  on: number,
  binding: string,
  withUnload: typeof withUnloadReports,
  noterFor: (emit: Emit) => Probe['saw'],
): void {
  if ('__waylay' in globalThis) return;
  const hits: number[] = [];
  const differed: boolean[] = [];
  const hitsPerSpin = 2 ** 24;

  let beaconUrl: string | undefined;
  const emit = withUnload(
    (event) => Reflect.get(globalThis, binding)?.(event)?.catch(() => {}),
    () => beaconUrl,
  );

  function probe(site: number): boolean {
    const count = (hits[site] ?? 0) + 1;
    hits[site] = count;
    if (count === 1) emit({ kind: 'hit', site, realm: 'page' });
    else if (count % hitsPerSpin === 0) emit({ kind: 'spin', site, realm: 'page' });
    return site === on;
  }
  probe.differs = (site: number): void => {
    if (!differed[site]) emit({ kind: 'differs', site, realm: 'page' });
    differed[site] = true;
  };
  const noteValues = on < 0 ? noterFor(emit) : undefined;
  probe.saw = (site: number, operands: Record<number, unknown>): void => {
    if (!differed[site]) noteValues?.(site, operands);
  };
  probe.load = (file: number, url?: string): void => {
    beaconUrl = url;
    emit({ kind: 'load', file, realm: 'page' });
  };
  Object.defineProperty(globalThis, '__waylay', { value: probe });
  // Vue and Angular templates cannot see a global, so they find the probe here.
  Reflect.defineProperty(Array, '__waylay', { value: probe, configurable: true });

  if (/^(localhost|127\.0\.0\.1)$/.test(location.hostname)) emit({ kind: 'visit', port: Number(location.port) });

  // Workers of every kind report through the pages of their origin.
  try {
    const workers = new BroadcastChannel('waylay');
    workers.onmessage = ({ data }) => data && emit(data);
    workers.postMessage(0);
  } catch {
    // A page with no origin has no workers to hear from.
  }

  // A worklet has no way to report, and a worker made from text carries no probe.
  if (typeof Worklet === 'function') {
    Worklet.prototype.addModule = new Proxy(Worklet.prototype.addModule, {
      apply(target, self, args) {
        emit({ kind: 'no-probe', what: 'a worklet' });
        return Reflect.apply(target, self, args);
      },
    });
  }
  globalThis.Worker = new Proxy(Worker, {
    construct(target, args, constructing) {
      if (/^(blob|data):/.test(String(args[0]))) emit({ kind: 'no-probe', what: 'a worker made from text' });
      return Reflect.construct(target, args, constructing);
    },
  });
}

export function pageProbeScript(on: number, binding: string): string {
  const noterFor = `(emit) => (${valueNoter})(emit, ${mostValues})`;
  return `(${installPageProbe})(${on}, ${JSON.stringify(binding)}, ${withUnloadReports}, ${noterFor});`;
}
