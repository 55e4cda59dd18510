// Keeps verdicts as they are reached, so that a run with the same inputs goes on where the last one ended.
import { z } from 'zod';
import { isUntrusted } from '../base/errors.js';
import { count } from '../base/text.js';
import type { Engine } from '../engine/engine.js';
import type { Verdicts } from '../engine/judge-all.js';
import { fingerprint } from '../mapping/fingerprint.js';
import type { Mutant } from '../model/mutant.js';
import type { JudgedMutant, ReportedJourney } from '../model/report.js';
import { type Format, readCached, removeStored, writeStored } from '../project/store.js';

const path = 'cache/verdicts.json';
const schema = z.object({
  fingerprint: z.string(),
  journeys: z.array(z.custom<ReportedJourney>()),
  mutants: z.array(z.custom<JudgedMutant>()),
});
const format: Format<z.infer<typeof schema>> = { version: 1, schema, maxMiB: 256 };

export class VerdictCache {
  readonly #fingerprint: string;
  #verdicts: Verdicts = new Map();
  #saving: Promise<void> = Promise.resolve();
  #isQueued = false;
  #savedCount = 0;
  #seenCount = 0;

  constructor(
    private readonly engine: Engine,
    exact: boolean,
  ) {
    const { project, suites } = engine.context;
    const { failOn: _, ...config } = project.config;
    this.#fingerprint = fingerprint(engine.tree, { config, suites, exact });
  }

  /** The verdicts on these mutants that still hold. One that was inconclusive gets another try. */
  restore(mutants: readonly Mutant[]): { verdicts: Verdicts; journeys: readonly ReportedJourney[] } | undefined {
    const kept = readCached(this.engine.context.project, path, format);
    const wanted = new Set(mutants.map(({ id }) => id));
    const held = kept?.mutants.filter(({ id, verdict }) => wanted.has(id) && verdict.kind !== 'inconclusive') ?? [];
    if (kept?.fingerprint !== this.#fingerprint || held.length === 0) return undefined;
    const message = `Nothing has changed since the last run, so ${count(held.length, 'verdict')} of it still ${held.length === 1 ? 'holds' : 'hold'}.`;
    this.engine.context.onProgress({ kind: 'note', message });
    return { verdicts: new Map(held.map((mutant) => [mutant.id, mutant])), journeys: kept.journeys };
  }

  /** Each save writes every verdict, so a long run saves only when it has a twentieth more, or has withdrawn one. */
  readonly follow = (verdicts: Verdicts): void => {
    const isLittleMore = verdicts.size > this.#seenCount && verdicts.size < this.#savedCount * 1.05;
    this.#verdicts = verdicts;
    this.#seenCount = verdicts.size;
    if (!isLittleMore) void this.save();
  };

  /** Calls that come while a save is waiting its turn share that save. */
  save(): Promise<void> {
    if (this.#isQueued || !this.engine.isMapped) return this.#saving;
    this.#isQueued = true;
    this.#saving = this.#saving.then(async () => {
      this.#isQueued = false;
      this.#savedCount = this.#verdicts.size;
      const { context, history } = this.engine;
      const kept = {
        fingerprint: this.#fingerprint,
        journeys: history.journeys,
        mutants: [...this.#verdicts.values()],
      };
      // The cache only ever saves time, so a disk that refuses it stops nothing.
      await writeStored(context.project, path, format, kept).catch(() => {});
    });
    return this.#saving;
  }

  /** The verdicts of a run that cannot be trusted must not be reused. After any other error, they may. */
  async closeAfter(error: unknown): Promise<void> {
    await this.save();
    if (isUntrusted(error)) removeStored(this.engine.context.project, path);
  }
}
