// Puts the events of an attempt together into a recording of each journey.
import type { Journey } from '../model/journey.js';
import { type ChannelEvent, isJourneyId, mayHaveCaused } from '../probe/events.cjs';
import type { RecordingEvent } from '../probe/recording/events.cjs';
import { type Exchange, type RecordedStep, type Recording, type RowChange, recordingLimits } from './recording.js';
import { readResponse } from './response.js';

type Writable<T> = { -readonly [Key in keyof T]: T[Key] extends readonly (infer Item)[] ? Item[] : T[Key] };

interface Draft {
  readonly steps: Writable<RecordedStep>[];
  readonly worker?: number;
  size: number;
  truncated?: boolean;
  hasRows?: boolean;
}

const newStep = (): Writable<RecordedStep> => ({
  visits: [],
  pages: [],
  exchanges: [],
  outputs: [],
  rows: [],
  sites: [],
});

export class RecordingBuilder {
  readonly #drafts = new Map<string, Draft>();
  readonly #running = new Set<Draft>();
  /** The requests that have had no response yet. */
  readonly #open = new Map<string, { exchange: Writable<Exchange>; drafts: Draft[] }>();
  #size = 0;

  add(event: ChannelEvent): void {
    if (event.kind === 'enter' && isJourneyId(event.scope)) {
      // A journey that is tried again starts a new recording.
      const draft = { steps: [newStep()], worker: event.workers?.[0], size: 0 };
      this.#drafts.set(event.scope, draft);
      this.#running.add(draft);
    }
    if (event.kind === 'leave') this.#running.delete(this.#drafts.get(event.scope) as Draft);
    if (event.kind === 'hit') this.#hit(event.site, this.#draftsOf(event));
    if (event.kind !== 'recording') return;
    if (event.what === 'response') this.#answer(event);
    else this.#add(event, this.#draftsOf(event));
  }

  /** Gives the function that adds rows to the step at which the event came. It takes undefined if they could not be read. */
  rowsAdder(event: RecordingEvent): (rows: readonly RowChange[] | undefined) => void {
    const [draft] = this.#draftsOf(event);
    const step = draft?.steps.at(-1);
    return (rows) => {
      if (!draft || !step) return;
      // Where journeys run side by side, there is no telling whose a row is.
      draft.hasRows = rows !== undefined && draft.worker === undefined && draft.hasRows !== false;
      if (rows && draft.hasRows && this.#hasRoom(draft, JSON.stringify(rows).length))
        step.rows = [...step.rows, ...rows];
    };
  }

  recordingOf({ id, file, line }: Journey, passed: boolean): Recording | undefined {
    const draft = this.#drafts.get(id);
    if (!draft) return undefined;
    // A line above the journey's own first one belongs to a hook.
    const isOwn = ({ place }: RecordedStep): boolean => place?.file !== file || place.line >= line;
    const steps = draft.steps
      .map((step) => (isOwn(step) ? step : { ...step, place: undefined }))
      .filter(
        ({ place, visits, pages, exchanges, outputs, rows }) =>
          place ?? [visits, pages, exchanges, outputs, rows].flat()[0],
      );
    return { journey: id, passed, steps, truncated: draft.truncated, hasRows: draft.hasRows };
  }

  #draftsOf({
    journey,
    workers,
  }: {
    readonly kind: string;
    readonly journey?: string;
    readonly workers?: readonly number[];
  }): Draft[] {
    if (journey) return [this.#drafts.get(journey) ?? []].flat();
    return [...this.#running].filter((draft) => mayHaveCaused(draft, { workers }));
  }

  #add(event: RecordingEvent, drafts: Draft[]): void {
    const size = JSON.stringify(event).length;
    const withRoom = drafts.filter((draft) => this.#hasRoom(draft, size));
    const exchange = event.what === 'request' ? { method: event.method, address: event.address } : undefined;
    if (exchange && event.what === 'request') this.#open.set(event.exchange, { exchange, drafts: withRoom });
    for (const { steps } of withRoom) {
      const step = steps.at(-1) as Draft['steps'][number];
      if (exchange) step.exchanges.push(exchange);
      if (event.what === 'action') Object.assign(step, { action: event.title, madeRequest: !event.title });
      if (event.what === 'visit') step.visits.push({ page: event.page, address: event.address, action: step.action });
      if (event.what === 'pages') step.pages.push(...event.pages);
      if (event.what === 'output') step.outputs.push(event.output);
      if (event.what !== 'step') continue;
      const { file, line } = event;
      steps.push({ ...newStep(), place: file && line ? { file, line } : undefined });
    }
  }

  #hit(site: number, drafts: readonly Draft[]): void {
    for (const { steps } of drafts) {
      const { sites } = steps.at(-1) as Draft['steps'][number];
      if (!sites.includes(site)) sites.push(site);
    }
  }

  #answer({ exchange, head, body }: Extract<RecordingEvent, { what: 'response' }>): void {
    const open = this.#open.get(exchange);
    this.#open.delete(exchange);
    if (!open?.drafts.length) return;
    const response = readResponse(head, Buffer.from(body, 'base64'));
    if (open.drafts.every((draft) => this.#hasRoom(draft, response.body.length))) open.exchange.response = response;
  }

  #hasRoom(draft: Draft, size: number): boolean {
    if (draft.size + size > recordingLimits.journey || this.#size + size > recordingLimits.attempt)
      draft.truncated = true;
    if (draft.truncated) return false;
    draft.size += size;
    this.#size += size;
    return true;
  }
}
