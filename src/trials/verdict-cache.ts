// Keeps verdicts as they are reached, so that a run with the same inputs resumes where the last one ended.
import { rm } from 'node:fs/promises';
import { z } from 'zod';
import type { PlannedFile } from '../plan/mutant.js';
import type { SuiteConfig } from '../project/config-schema.js';
import { type Project, waylayPath } from '../project/project.js';
import { type Format, readCached, writeStored } from '../project/store.js';
import type { JudgedMutant, ReportedJourney } from '../report/report.js';
import type { SourceTree } from '../twin/source-tree.js';
import type { Campaign } from './campaign.js';
import { fingerprint } from './fingerprint.js';

interface Kept {
  readonly fingerprint: string;
  readonly journeys: ReportedJourney[];
  readonly mutants: JudgedMutant[];
}

const path = 'cache/verdicts.json';
const schema = z.object({
  fingerprint: z.string(),
  journeys: z.array(z.custom<ReportedJourney>()),
  mutants: z.array(z.custom<JudgedMutant>()),
});
const format: Format<Kept> = { version: 1, schema, maxMiB: 256 };

export class VerdictCache {
  #fingerprint: string | undefined;
  #saving: Promise<void> = Promise.resolve();
  #queued = false;
  #savedCount = 0;
  #seenCount = 0;

  constructor(
    private readonly project: Project,
    private readonly redact: <T>(value: T) => T,
  ) {}

  open(tree: SourceTree, suites: readonly SuiteConfig[], exact: boolean): void {
    const { failOn: _, ...config } = this.project.config;
    this.#fingerprint = fingerprint(tree, { config, suites, exact });
  }

  /** A verdict that was inconclusive gets another try. */
  restore(campaign: Campaign, planned: readonly PlannedFile[]): void {
    const kept = readCached(this.project, path, format);
    if (!kept || kept.fingerprint !== this.#fingerprint) return;
    const wanted = new Set(planned.flatMap(({ mutants }) => mutants.map(({ id }) => id)));
    campaign.resume(
      kept.journeys,
      kept.mutants.filter(({ id, verdict }) => wanted.has(id) && verdict.kind !== 'inconclusive'),
    );
  }

  /** Each save writes every verdict, so a long run saves only when it has a twentieth more, or has lost one. */
  follow(campaign: Campaign): void {
    const { size } = campaign.judged;
    const isLittleMore = size > this.#seenCount && size < this.#savedCount * 1.05;
    this.#seenCount = size;
    if (!isLittleMore) void this.save(campaign);
  }

  /** Saves that come while one is waiting its turn are folded into it. */
  save(campaign: Campaign): Promise<void> {
    if (this.#queued) return this.#saving;
    this.#queued = true;
    this.#saving = this.#saving.then(async () => {
      this.#queued = false;
      if (!this.#fingerprint || campaign.judged.size === 0) return;
      this.#savedCount = campaign.judged.size;
      const kept = {
        fingerprint: this.#fingerprint,
        journeys: campaign.journeys,
        mutants: [...campaign.judged.values()],
      };
      // The cache only ever saves time, so a disk that refuses it stops nothing.
      await writeStored(this.project, path, format, this.redact(kept)).catch(() => {});
    });
    return this.#saving;
  }

  async drop(): Promise<void> {
    this.#fingerprint = undefined;
    await this.#saving;
    await rm(waylayPath(this.project, path), { force: true });
  }
}
