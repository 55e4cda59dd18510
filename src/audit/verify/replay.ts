// Replays one kill of the ledger, with the proof that made it.

import { oneLine } from '../../base/text.js';
import type { Kill } from '../../ledger/kill.js';
import { isUsable } from '../../mapping/map.js';
import { standings } from '../../report/wording.js';
import type { Journeys } from '../../runners/dependencies.js';
import type { SuiteJourney } from '../../runners/runner.js';
import { before } from '../../slot/selection.js';
import type { Site } from '../../slot/sites.js';
import type { Observer, Proof } from '../observer.js';
import type { RenameCandidates } from './rename-candidates.js';
import type { Located, Loss, Replayed } from './verification.js';

/** A renamed journey is nearly always the likeliest. The rest are for a file whose journeys were all renamed. */
const mostCandidates = 20;

export async function replayKill(
  kill: Kill,
  site: Site,
  located: Located,
  observer: Observer,
  renames: RenameCandidates,
): Promise<Replayed> {
  const lost = (why: Loss): Replayed => ({ kill, status: 'lost', why, ...located });
  const mapped = observer.engine.history.map.journeys.find(({ journey }) => journey.id === kill.journey.id);
  if (!mapped) {
    const candidates = await renames.of(kill, observer.engine.history.reaching(site));
    for (const renamedTo of candidates.slice(0, mostCandidates)) {
      const proof = await proveAgain(kill, site, renamedTo, observer);
      if (proof.kind === 'killed') return { kill, status: 'held', renamedTo, sequence: proof.sequence };
    }
    return lost('gone');
  }
  if (!isUsable(mapped)) {
    if (mapped.standing === 'skipped') return lost('skipped');
    return { kill, status: 'unsure', detail: standings[mapped.standing].meaning };
  }
  const proof = await proveAgain(kill, site, mapped.journey, observer);
  if (proof.kind === 'unsure') return { kill, status: 'unsure', detail: oneLine(proof.detail, 400) };
  if (proof.kind !== 'passed') return { kill, status: 'held' };
  return lost(observer.engine.history.reaching(site).includes(mapped.journey) ? 'passes' : 'unreached');
}

async function proveAgain({ sequence }: Kill, site: Site, journey: SuiteJourney, observer: Observer): Promise<Proof> {
  const earlier = before(observer.engine.history.suite, journey);
  const ahead = new Set(sequence.slice(0, -1));
  const needs = earlier.filter(({ id }) => ahead.has(id));
  const proof = await proveAfter(needs, site, journey, observer);
  // The journeys that ran before the killer may have been renamed or reordered.
  const isWhole = needs.length === ahead.size && proof.kind === 'passed';
  return proof.kind === 'killed' || isWhole || needs.length === earlier.length
    ? proof
    : proveAfter(earlier, site, journey, observer);
}

/** Where the journey no longer reaches the line, one pass shows the loss, and saves the rebuild that a proof would make. */
async function proveAfter(needs: Journeys, site: Site, journey: SuiteJourney, observer: Observer): Promise<Proof> {
  const reaches = observer.engine.history.reaching(site).includes(journey);
  const first = reaches
    ? undefined
    : (await observer.observe([...needs, journey], { site: site.id })).seen.get(journey.id);
  return first?.status === 'passed' ? { kind: 'passed' } : observer.prove(site, journey, needs);
}
