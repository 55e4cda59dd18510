// Reports from a page that is being unloaded. It is sent to the browser as text, so it may use nothing from this module.
import type { ChannelEvent } from './events.cjs';

export type Emit = (event: ChannelEvent) => void;

/**
 * The browser stops passing a page's calls to its driver before the last handlers run, so their events go two other
 * ways as well. A beacon goes at once, unless a content security policy stops it. An entry in `localStorage` waits for
 * the origin's next page, whose probe takes it out before the app can see it.
 */
export function withUnloadReports(emit: Emit, beaconUrl: () => string | undefined): Emit {
  const key = '__waylay';
  const later = setTimeout.bind(globalThis);
  const beacon = navigator.sendBeacon?.bind(navigator);
  let unloading = false;

  function withStorage(use: (storage: Storage) => void): void {
    try {
      use(localStorage);
    } catch {
      // The page has no origin, or its storage is full.
    }
  }

  function forward(): void {
    withStorage((storage) => {
      const left: ChannelEvent[] = JSON.parse(storage.getItem(key) ?? '[]');
      storage.removeItem(key);
      for (const event of left) emit(event);
    });
  }

  /** A timer runs only if the page has stayed after all, as a tab that was merely hidden does. */
  function expectUnload(): void {
    unloading = true;
    later(() => {
      unloading = false;
      forward();
    });
  }

  function hideEntry(event: StorageEvent): void {
    if (event.key !== key) return;
    event.stopImmediatePropagation();
    forward();
  }

  for (const type of ['pagehide', 'visibilitychange'])
    addEventListener(type, ({ isTrusted }) => isTrusted && expectUnload(), true);
  addEventListener('storage', hideEntry, true);
  forward();

  return (event) => {
    emit(event);
    // A listener for `beforeunload` would itself change how the browser navigates.
    if (!unloading && Reflect.get(globalThis, 'event')?.type === 'beforeunload') expectUnload();
    if (!unloading) return;
    const url = beaconUrl();
    if (url) beacon?.(url, JSON.stringify(event));
    withStorage((storage) =>
      storage.setItem(key, JSON.stringify([...JSON.parse(storage.getItem(key) ?? '[]'), event])),
    );
  };
}
