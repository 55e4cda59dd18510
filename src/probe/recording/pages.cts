// Follows the pages of a process: the addresses that they go through, and what they show when they are asked.
import type { BrowserContext, Frame, Page } from 'playwright-core';
import { cancel, later, now } from '../real-clock.cjs';
import { isLoopback } from '../store-address.cjs';
import type { PageState } from './events.cjs';
import { type RecordedJourney, recordedJourney } from './journey.cjs';
import { Network } from './network.cjs';
import { stateOf } from './page-state.cjs';

const pause = (ms: number): Promise<void> => new Promise((resolve) => later(resolve, ms));

const maxFrames = 5;
const readTimeoutMs = 1500;
/** A page is at rest once it has not changed for this long. */
const restMs = 60;
const longestWaitMs = { passive: 500, patient: 2500 };

export class Pages {
  readonly #contexts = new Set<BrowserContext>();
  readonly #network = new Network();
  /** A dialog or an endless loop has kept these from answering. They are left alone until they load again. */
  readonly #stuck = new WeakSet<Frame>();
  /** The pages that each journey has used, in the order in which it met them. */
  readonly #used = new WeakMap<RecordedJourney, Page[]>();

  watch(context: BrowserContext): void {
    this.#contexts.add(context);
    this.#network.watch(context);
    context.once('close', () => this.#contexts.delete(context));
    const follow = (page: Page): void => {
      this.#noteAddress(page.mainFrame());
      page.on('framenavigated', (frame) => this.#noteAddress(frame));
    };
    context.on('page', follow);
    for (const page of context.pages()) follow(page);
  }

  get isBusy(): boolean {
    return this.#network.isBusy;
  }

  /** What the pages show now. */
  async read(journey: RecordedJourney): Promise<PageState[]> {
    const { changes, isBusy } = this.#network;
    const frames = [...this.#contexts].flatMap((context) => context.pages()).flatMap(framesOf);
    const states = await Promise.all(frames.map((frame) => this.#read(frame, this.#nameOf(frame, journey))));
    const busy = isBusy || changes !== this.#network.changes || undefined;
    return states.flatMap((state) =>
      state && (state.tree || state.address !== 'about:blank') ? { ...state, busy } : [],
    );
  }

  /** The same, once their responses have come. A patient recording also waits until they have stopped changing. */
  async readAtRest(journey: RecordedJourney): Promise<PageState[]> {
    const deadline = now() + longestWaitMs[journey.mode];
    for (let last = ''; ; ) {
      while (this.#network.isBusy && now() < deadline) await pause(5);
      const states = await this.read(journey);
      const shown = JSON.stringify(states);
      const isStill =
        journey.mode === 'patient' && shown === last && !states.some(({ busy, animating }) => busy || animating);
      if (isStill) return states.map((state) => ({ ...state, atRest: true }));
      if (states.length === 0 || now() > deadline || (journey.mode === 'passive' && !states[0]?.busy)) return states;
      last = shown;
      if (journey.mode === 'patient') await pause(restMs);
    }
  }

  #read(frame: Frame, name: string): Promise<PageState | undefined> | undefined {
    if (this.#stuck.has(frame)) return undefined;
    return new Promise((resolve) => {
      const timer = later(() => {
        this.#stuck.add(frame);
        resolve(undefined);
      }, readTimeoutMs);
      // It fails if the page closes or moves on meanwhile.
      stateOf(frame, name, readTimeoutMs)
        .then(resolve, () => resolve(undefined))
        .finally(() => cancel(timer));
    });
  }

  #noteAddress(frame: Frame): void {
    this.#stuck.delete(frame);
    const journey = recordedJourney();
    const address = frame.url();
    if (journey && address && !address.startsWith('about:'))
      journey.emit({ what: 'visit', page: this.#nameOf(frame, journey), address });
  }

  #nameOf(frame: Frame, journey: RecordedJourney): string {
    const page = frame.page();
    const used = this.#used.get(journey) ?? [];
    if (!used.includes(page)) this.#used.set(journey, [...used, page]);
    const number = (this.#used.get(journey) as Page[]).indexOf(page) + 1;
    return frame === page.mainFrame() ? `${number}` : `${number}.${page.frames().indexOf(frame)}`;
  }
}

/** The page itself, and its frames that show the twin. */
function framesOf(page: Page): Frame[] {
  const isOwn = (address: string): boolean =>
    address === 'about:srcdoc' || (/^https?:/.test(address) && isLoopback(new URL(address).hostname));
  const inner = page.frames().filter((frame) => frame !== page.mainFrame() && isOwn(frame.url()));
  return [page.mainFrame(), ...inner.slice(0, maxFrames)];
}
