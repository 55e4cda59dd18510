// The probe of a Node process or thread.
import { noSite, type Probe, type Realm } from './events.cjs';
import type { Link } from './link.cjs';
import { mostValues } from './recording/events.cjs';
import { valueNoter } from './recording/values.cjs';
import type { Callers } from './request-tags.cjs';

/** Hits are counted up to here for each journey, which is enough to see a cache swallow some. */
const countedHits = 32;
const hitsPerSpin = 2 ** 24;

/** Node limits its heap but not its buffers, and a process that the kernel kills would look like a machine fault. */
const maxGrowthBytes = 2 * 1024 ** 3;
const hitsPerMemoryCheck = 256;

const { memoryUsage } = process;
const settled = Promise.resolve();

export function createNodeProbe(link: Link, realm: Realm, callers: Callers): Probe {
  let state = link.read();
  let readThisTurn = false;
  let hits: number[] = [];
  let differed: boolean[] = [];
  /** The sites that have been reported for each set of workers, so that one worker's hit does not hide another's. */
  const tagged = { hit: new Map<unknown, Set<number>>(), differs: new Map<unknown, Set<number>>() };
  let firstBytes = 0;

  function refresh(): void {
    const { epoch } = state;
    state = link.read();
    if (state.epoch === epoch) return;
    hits = [];
    differed = [];
    for (const reported of Object.values(tagged)) reported.clear();
  }

  function emitTagged(kind: 'hit' | 'differs', site: number, workers: readonly number[]): void {
    const reported = tagged[kind].get(workers) ?? new Set();
    if (reported.has(site)) return;
    tagged[kind].set(workers, reported.add(site));
    link.emit({ kind, site, realm, workers });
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

  function checkMemory(count: number): void {
    const { heapUsed, external } = memoryUsage();
    if (count === hitsPerMemoryCheck) firstBytes = heapUsed + external;
    if (heapUsed + external - firstBytes < maxGrowthBytes) return;
    console.error('waylay ended this process: the mutant made it take 2 GB more memory.');
    process.exit(134);
  }

  function probe(site: number): boolean {
    const workers = callers();
    if (workers) {
      refreshOncePerTurn();
      emitTagged('hit', site, workers);
      return site === state.site;
    }
    if ((hits[site] ?? 0) < countedHits) refresh();
    else refreshOncePerTurn();
    const count = (hits[site] ?? 0) + 1;
    hits[site] = count;
    if (count <= countedHits) link.emit({ kind: 'hit', site, realm });
    else if (count % hitsPerSpin === 0) link.emit({ kind: 'spin', site, realm });
    if (site !== state.site) return false;
    // Less and less often, so that it does not slow a tight loop.
    if (count % hitsPerMemoryCheck === 0 && (count < 2 ** 16 || count % 2 ** 16 === 0)) checkMemory(count);
    return true;
  }

  probe.differs = (site: number): void => {
    const workers = callers();
    if (workers) emitTagged('differs', site, workers);
    else if (!differed[site]) {
      differed[site] = true;
      link.emit({ kind: 'differs', site, realm });
    }
  };
  const noteValues = valueNoter((event) => link.emit(event), mostValues);
  probe.saw = (site: number, operands: Record<number, unknown>): void => {
    if (state.site === noSite && !differed[site]) noteValues(site, operands);
  };
  probe.load = (file: number): void => link.emit({ kind: 'load', file, realm });
  return probe;
}
