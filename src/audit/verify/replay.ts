// Replays one kill of the ledger, with the proof that made it.
import type { Kill } from '../../ledger/kill.js';
import { oneLine } from '../../report/text.js';
import { standings } from '../../report/wording.js';
import type { SuiteJourney } from '../../runners/runner.js';
import { isUsable } from '../../trials/map.js';
import type { Site } from '../../trials/sites.js';
import type { Journeys, Lab, Proof } from '../lab.js';
import type { Heirs } from './heirs.js';
import type { Located, Loss, Replayed } from './verification.js';

/** A renamed journey is nearly always the likeliest. The rest are for a file whose journeys were all renamed. */
const mostHeirs = 20;

export async function replayKill(kill: Kill, site: Site, located: Located, lab: Lab, heirs: Heirs): Promise<Replayed> {
  const lost = (why: Loss): Replayed => ({ kill, status: 'lost', why, ...located });
  const mapped = lab.map.journeys.find(({ journey }) => journey.id === kill.journey.id);
  if (!mapped) {
    const candidates = await heirs.of(kill, lab.docket.reaching(site));
    for (const heir of candidates.slice(0, mostHeirs)) {
      const proof = await proveAgain(kill, site, heir, lab);
      if (proof.kind === 'killed') return { kill, status: 'held', heir, sequence: proof.sequence };
    }
    return lost('gone');
  }
  if (!isUsable(mapped)) {
    if (mapped.standing === 'skipped') return lost('skipped');
    return { kill, status: 'unsure', detail: standings[mapped.standing].meaning };
  }
  const proof = await proveAgain(kill, site, mapped.journey, lab);
  if (proof.kind === 'unsure') return { kill, status: 'unsure', detail: oneLine(proof.detail, 400) };
  if (proof.kind !== 'passed') return { kill, status: 'held' };
  return lost(lab.docket.reaching(site).includes(mapped.journey) ? 'passes' : 'unreached');
}

async function proveAgain({ sequence }: Kill, site: Site, journey: SuiteJourney, lab: Lab): Promise<Proof> {
  const before = lab.before(journey);
  const ahead = new Set(sequence.slice(0, -1));
  const company = before.filter(({ id }) => ahead.has(id));
  const proof = await proveAfter(company, site, journey, lab);
  // The journeys that the kill leaned on may have been renamed or reordered.
  const isWhole = company.length === ahead.size && proof.kind === 'passed';
  return proof.kind === 'killed' || isWhole || company.length === before.length
    ? proof
    : proveAfter(before, site, journey, lab);
}

/** A proof would rebuild the twin before it believed that the line does not run. One pass says as much. */
async function proveAfter(company: Journeys, site: Site, journey: SuiteJourney, lab: Lab): Promise<Proof> {
  const reaches = lab.docket.reaching(site).includes(journey);
  const first = reaches ? undefined : (await lab.look([...company, journey], site)).seen.get(journey.id);
  return first?.status === 'passed' ? { kind: 'passed' } : lab.prove(site, journey, company);
}
