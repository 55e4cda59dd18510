// Judges mutants on one slot, and adds to each survivor's verdict what it changed, or what its line saw.
import { type Judgement, judge } from '../judge/judge.js';
import type { JudgeInput } from '../judge/mutant-attempts.js';
import { type MapRecordings, readMapRecordings } from '../mapping/map-recordings.js';
import type { Difference, SurvivorEffect } from '../model/difference.js';
import { repositoryPath } from '../project/paths.js';
import type { Recording } from '../recording/recording.js';
import type { Attempter } from '../slot/attempt.js';
import type { Site } from '../slot/sites.js';
import type { SlotSetup } from '../slot/slot.js';
import { Controls } from './controls.js';
import { DifferenceSearch } from './search.js';
import { TrialRecorder } from './trial-recorder.js';

const mostDifferences = 30;

export class Explainer {
  readonly #controls: Controls;
  #map: MapRecordings | undefined;

  constructor(
    private readonly setup: Pick<SlotSetup, 'runDir' | 'project' | 'tree'>,
    private readonly attempt: Attempter,
  ) {
    this.#controls = new Controls(attempt);
  }

  async judge(input: JudgeInput): Promise<Judgement> {
    const recorder = new TrialRecorder(input, this.attempt);
    const judgement = await judge(input, recorder.forJudge);
    const { verdict } = judgement;
    if (verdict.kind !== 'survived') return judgement;
    this.#map ??= readMapRecordings(this.setup.runDir);
    const found = verdict.why === 'never-differed' ? this.#valuesAt(input.site) : await this.#search(recorder);
    return { ...judgement, verdict: { ...verdict, ...found } };
  }

  async #search(recorder: TrialRecorder): Promise<SurvivorEffect> {
    const map = this.#map?.recordings ?? new Map();
    let best: Difference[] = [];
    let seen: Recording[] = [];
    for await (const trial of recorder.trials()) {
      const found = await new DifferenceSearch(trial, map, this.#controls, this.attempt).run();
      const canBeAsserted = found.some(({ lines }) => lines.length > 0);
      if (canBeAsserted || best.length === 0) best = found;
      if (canBeAsserted) break;
      seen = [...trial.recordings.values()];
    }
    const [difference, ...others] = best.slice(0, mostDifferences).map((one) => this.#withFileHash(one));
    if (difference) return { difference, otherDifferences: others };
    // Journeys that only call functions leave nothing to record, so nothing is known of what they could have seen.
    const wasSeenWhole = seen.some(({ steps }) => steps.length > 0) && !seen.some(({ truncated }) => truncated);
    return wasSeenWhole ? { nothingVisible: true } : {};
  }

  #withFileHash(difference: Difference): Difference {
    const { project, tree } = this.setup;
    const file = difference.step.place?.file;
    return { ...difference, fileHash: file && tree.hashes.get(repositoryPath(project, file)) };
  }

  #valuesAt({ id: site, operands }: Site): SurvivorEffect {
    const seen = this.#map?.values?.get(site) ?? [];
    const named = (operands?.codes ?? []).flatMap((code, index) => {
      const values = seen[index] ?? [];
      const isFirst = operands?.codes.indexOf(code) === index;
      // That the `order` of `order.total` was an object goes without saying.
      const isOwner = values.join() === 'an object' && operands?.codes.some((other) => other.startsWith(`${code}.`));
      return isFirst && values.length > 0 && !isOwner ? [{ code, values, never: operands?.bound }] : [];
    });
    return named.length > 0 ? { operands: named } : {};
  }
}
