// Keeps track of all that could still change a page by itself. It is sent to the browser as text.

export interface PageActivity {
  /** Grows with everything that has happened. */
  readonly turns: number;
  /** For how long nothing more can happen, unless a request is answered or the journey acts. */
  readonly quietMs: number;
}

type Callback = (...args: unknown[]) => unknown;

function trackActivity(): void {
  if ('__waylayActivity' in globalThis) return;
  const now = performance.now.bind(performance);
  const scheduler = Reflect.get(globalThis, 'scheduler');
  const postTask = scheduler?.postTask?.bind(scheduler);
  const due = new Map<string, number>();
  let turns = 0;
  let restless = false;

  function intercept(owner: object | undefined, name: string, handler: ProxyHandler<Callback>): void {
    const original = owner && Reflect.getOwnPropertyDescriptor(owner, name)?.value;
    if (owner && typeof original === 'function') Reflect.set(owner, name, new Proxy(original, handler));
  }

  for (const [queue, set, clear] of [
    ['timer', 'setTimeout', 'clearTimeout'],
    ['timer', 'setInterval', 'clearInterval'],
    ['frame', 'requestAnimationFrame', 'cancelAnimationFrame'],
    ['idle', 'requestIdleCallback', 'cancelIdleCallback'],
  ] as const) {
    intercept(globalThis, set, {
      apply(target, self, [callback, ...rest]) {
        restless ||= typeof callback !== 'function';
        if (restless) return Reflect.apply(target, self, [callback, ...rest]);
        const delay = (queue === 'timer' && Number(rest[0]) | 0) || 0;
        function tracked(this: unknown, ...args: unknown[]): unknown {
          turns++;
          if (set === 'setInterval') due.set(`${queue}${id}`, now() + delay);
          else due.delete(`${queue}${id}`);
          return Reflect.apply(callback, this, args);
        }
        const id = Reflect.apply(target, self, [tracked, ...rest]);
        due.set(`${queue}${id}`, now() + delay);
        return id;
      },
    });
    intercept(globalThis, clear, {
      apply(target, self, args) {
        due.delete(`${queue}${args[0]}`);
        return Reflect.apply(target, self, args);
      },
    });
  }

  // These work out of sight, so a page that has used one is never known to be quiet.
  const stir: ProxyHandler<Callback> = {
    apply(target, self, args) {
      restless = true;
      return Reflect.apply(target, self, args);
    },
    construct(target, args, constructing) {
      restless = true;
      return Reflect.construct(target, args, constructing);
    },
  };
  const made = `WebSocket WebSocketStream WebTransport RTCPeerConnection Worker SharedWorker AudioContext Audio
    OfflineAudioContext VideoDecoder VideoEncoder FileReader CompressionStream DecompressionStream createImageBitmap`;
  for (const name of made.split(/\s+/)) intercept(globalThis, name, stir);
  const used = `IDBFactory SubtleCrypto LockManager Scheduler Geolocation ServiceWorkerContainer CacheStorage Worklet
    StorageManager MediaDevices CredentialsContainer SpeechSynthesis GPU`;
  for (const name of used.split(/\s+/)) {
    const methods = Reflect.get(globalThis, name)?.prototype ?? {};
    for (const method of Object.keys(methods)) intercept(methods, method, stir);
  }
  for (const name of ['compile', 'compileStreaming', 'instantiate', 'instantiateStreaming'])
    intercept(globalThis.WebAssembly, name, stir);
  intercept(AbortSignal, 'timeout', stir);
  intercept(Atomics, 'waitAsync', stir);

  async function read(): Promise<PageActivity> {
    // This has its turn only when the page has no other task to run.
    await postTask?.(() => {}, { priority: 'background' });
    const roots: (Document | ShadowRoot)[] = [document];
    for (const root of roots)
      for (const { shadowRoot } of root.querySelectorAll('*')) if (shadowRoot) roots.push(shadowRoot);
    const moves = (root: Document | ShadowRoot): boolean =>
      root.querySelector('video, audio, animate, object, embed, meta[http-equiv=refresh i]') !== null ||
      root.getAnimations().some((one) => one.playState === 'running');
    const busy = restless || !postTask || document.readyState !== 'complete' || roots.some(moves);
    return { turns, quietMs: busy ? 0 : Math.min(2 ** 31, ...due.values()) - now() };
  }
  Object.defineProperty(globalThis, '__waylayActivity', { value: read });
}

export const trackingScript = `(${trackActivity})();`;
export const readingScript = 'globalThis.__waylayActivity()';
