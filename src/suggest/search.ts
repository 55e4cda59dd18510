// From survivors to proved assertions: offer what their differences suggest, prove it, and look further for the rest.
import { groupBy } from '../base/collections.js';
import { withEngine } from '../engine/engine.js';
import type { EngineContext } from '../engine/sandbox.js';
import type { Difference } from '../model/difference.js';
import type { JourneysById, JudgedMutant } from '../model/report.js';
import type { Suggestion } from '../model/suggestion.js';
import { Choice, type Offer } from './choice.js';
import { JourneyFiles } from './journey-files.js';
import { differencesElsewhere, differencesOf, unreportedJourneys } from './other-journeys.js';
import { suggestionOf } from './patch.js';
import { type ProofSetup, Prover } from './prover.js';
import type { Reason } from './reasons.js';
import { assertionsFor, interleaved } from './writing/assertions.js';

/** What became of one survivor. */
export type Answer = { readonly suggestion: Suggestion } | { readonly reason: Reason };

const mostCandidates = 60;

/** A page may repeat a GET at any time, so a wait for one could catch another. */
function isPagesGet({ subject, step }: Difference): boolean {
  return subject.startsWith('GET ') && step.title !== subject;
}

/** What needs a wait as well takes more lines. What repeats another journey's candidate is likely to fail if that does. */
function bestFirst(offers: readonly Offer[]): Offer[] {
  const codeOf = ({ assertion }: Offer): string | undefined => assertion.added.at(-1)?.text.trim();
  const byCode = groupBy(offers, codeOf);
  const isRepeat = (offer: Offer): number => Number(byCode.get(codeOf(offer))?.[0].journey !== offer.journey);
  return offers.toSorted((a, b) => a.assertion.added.length - b.assertion.added.length || isRepeat(a) - isRepeat(b));
}

/** By mutant id. Each survivor has a difference. */
export async function findAssertions(
  context: EngineContext,
  setup: ProofSetup,
  survivors: readonly JudgedMutant[],
  journeys: JourneysById,
): Promise<Map<string, Answer>> {
  const files = new JourneyFiles(context.project);
  const choice = new Choice();
  const standings = new Map(setup.mapping.map.journeys.map(({ journey, standing }) => [journey.id, standing]));

  function assertionsOn(difference: Difference): ReturnType<typeof assertionsFor> {
    const journey = journeys.get(difference.journey);
    if (journey?.standing !== 'sound' || standings.get(journey.id) !== 'sound') return 'flaky';
    const file = files.get(journey.file);
    return file ? assertionsFor(difference, file, journey) : 'language';
  }

  function offer(mutant: string, differences: readonly Difference[]): void {
    const lists = differences
      .toSorted((a, b) => Number(isPagesGet(a)) - Number(isPagesGet(b)))
      .map((difference) => {
        const found = assertionsOn(difference);
        if (typeof found !== 'string') return found.map((assertion) => ({ assertion, journey: difference.journey }));
        choice.explain(mutant, found);
        return [];
      });
    choice.offer(mutant, bestFirst(interleaved(lists)).slice(0, mostCandidates));
  }

  const switched = new Set(setup.instrumented.sites.map(({ mutant }) => mutant.id));
  const tried = survivors.filter(({ id }) => switched.has(id));
  for (const survivor of tried) offer(survivor.id, differencesOf(survivor));
  const prover = new Prover(context, setup, choice);
  let kills = await prover.prove();

  const left = tried.filter((survivor) => !kills.has(survivor.id) && unreportedJourneys(survivor).length > 0);
  if (left.length > 0) {
    const found = await withEngine(context, setup, (engine) => {
      context.onProgress({ kind: 'phase', message: 'Recording the other journeys of the survivors that are left' });
      return differencesElsewhere(engine, left);
    });
    for (const [mutant, differences] of found) offer(mutant, differences);
    kills = await prover.prove();
  }
  return new Map(
    survivors.map(({ id }): [string, Answer] => {
      const kill = kills.get(id);
      return [id, kill ? { suggestion: suggestionOf(kill) } : { reason: choice.reasons.get(id) ?? 'unrecorded' }];
    }),
  );
}
