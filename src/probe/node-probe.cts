// The probe of a Node process or thread.
import type { Probe, Realm } from './events.cjs';
import type { Link } from './link.cjs';
import type { Callers } from './request-tags.cjs';

/** Hits are counted up to here for each journey, which is enough to see a cache swallow some. */
const countedHits = 32;
const hitsPerSpin = 2 ** 24;

/** Node bounds its heap, but not its buffers, and the kernel's own remedy would look like a failure of the machine. */
const greedyBytes = 2 * 1024 ** 3;
const hitsPerWeighing = 256;

const { memoryUsage } = process;
const settled = Promise.resolve();

export function createNodeProbe(link: Link, realm: Realm, callers: Callers): Probe {
  let state = link.read();
  let readThisTurn = false;
  let hits: number[] = [];
  let differed: boolean[] = [];
  /** What has been told for whom. One worker's hits must not use up the count of another's. */
  const tagged = { hit: new Map<unknown, Set<number>>(), differs: new Map<unknown, Set<number>>() };
  let firstWeight = 0;

  function refresh(): void {
    const { epoch } = state;
    state = link.read();
    if (state.epoch === epoch) return;
    hits = [];
    differed = [];
    for (const told of Object.values(tagged)) told.clear();
  }

  function tellTagged(kind: 'hit' | 'differs', site: number, workers: readonly number[]): void {
    const told = tagged[kind].get(workers) ?? new Set();
    if (told.has(site)) return;
    tagged[kind].set(workers, told.add(site));
    link.tell({ kind, site, realm, workers });
  }

  function endTurn(): void {
    readThisTurn = false;
  }

  /** A loop must not pay for a read each time round, and no journey can begin in the middle of one. */
  function refreshOncePerTurn(): void {
    if (readThisTurn) return;
    refresh();
    readThisTurn = true;
    settled.then(endTurn);
  }

  function weigh(count: number): void {
    const { heapUsed, external } = memoryUsage();
    if (count === hitsPerWeighing) firstWeight = heapUsed + external;
    if (heapUsed + external - firstWeight < greedyBytes) return;
    console.error('waylay ended this process: the mutant made it take 2 GB more memory.');
    process.exit(134);
  }

  function probe(site: number): boolean {
    const workers = callers();
    if (workers) {
      refreshOncePerTurn();
      tellTagged('hit', site, workers);
      return site === state.site;
    }
    if ((hits[site] ?? 0) < countedHits) refresh();
    else refreshOncePerTurn();
    const count = (hits[site] ?? 0) + 1;
    hits[site] = count;
    if (count <= countedHits) link.tell({ kind: 'hit', site, realm });
    else if (count % hitsPerSpin === 0) link.tell({ kind: 'spin', site, realm });
    if (site !== state.site) return false;
    // Less and less often, so that a tight loop stays tight.
    if (count % hitsPerWeighing === 0 && (count < 2 ** 16 || count % 2 ** 16 === 0)) weigh(count);
    return true;
  }

  probe.differs = (site: number): void => {
    const workers = callers();
    if (workers) tellTagged('differs', site, workers);
    else if (!differed[site]) {
      differed[site] = true;
      link.tell({ kind: 'differs', site, realm });
    }
  };
  probe.load = (file: number): void => link.tell({ kind: 'load', file, realm });
  return probe;
}
