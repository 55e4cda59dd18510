// Gives each of many mutants its verdict, and judges again those that later trials have put in doubt.
import type { Judgement } from '../judge/judge.js';
import { assertReliable } from '../judge/reliability.js';
import { countSpared, narrowedTo } from '../mapping/map.js';
import type { Mutant } from '../model/mutant.js';
import type { JudgedMutant } from '../model/report.js';
import type { Verdict } from '../model/verdict.js';
import type { Journeys } from '../runners/dependencies.js';
import type { Site } from '../slot/sites.js';
import type { Engine } from './engine.js';
import { TimeLeft } from './time-left.js';

/** By mutant id. */
export type Verdicts = ReadonlyMap<string, JudgedMutant>;

/** Slots on other machines. */
export interface RemoteSlots {
  /** Asks them to get ready for these sites, and gives the function that has one judged. */
  open(engine: Engine, sites: readonly Site[]): Promise<(site: Site) => Promise<Judgement>>;
}

export interface JudgeAllOptions {
  /** Verdicts that still hold from earlier. Their mutants are not tried again. */
  readonly known?: Verdicts;
  /** As if these journeys were the whole suite. */
  readonly among?: Journeys;
  /** Judges in place of this machine's slots. */
  readonly remote?: RemoteSlots;
  /** Further work on a mutant that has had trials. The slot takes no other mutant until it is done. */
  readonly afterTrials?: (site: Site, judgement: Judgement) => Promise<void>;
  /** Called whenever a verdict is added or withdrawn. */
  readonly onChange?: (verdicts: Verdicts) => void;
}

/**
 * Tries the mutants in the given order. If the signal or the engine's deadline ends that, it gives the verdicts so far.
 * It throws if the verdicts show that the run cannot be trusted.
 */
export async function judgeAll(
  engine: Engine,
  mutants: readonly Mutant[],
  { known = new Map(), among, remote, afterTrials, onChange }: JudgeAllOptions = {},
): Promise<Verdicts> {
  const { onProgress, signal } = engine.context;
  const sites = new Map(engine.instrumented.sites.map((site) => [site.mutant.id, site]));
  const verdicts = new Map(known);
  const open = (): Mutant[] => mutants.filter(({ id }) => !verdicts.has(id));
  const judgements = new Map<Site, Judgement>();
  const reaching = (site: Site): Journeys => engine.history.reaching(site, among);
  const needsTrials = (site: Site): boolean =>
    reaching(site).length > 0 || engine.history.plainSourceJourneys(site, among).length > 0;
  const openSites = (): Site[] => open().flatMap(({ id }) => sites.get(id) ?? []);
  const total = open().length;
  /** A mutant stays here while it is judged again, so the progress never goes back. */
  const done = new Set<string>();
  let timeLeft = new TimeLeft(new Map());
  const tellProgress = (): void => onProgress({ kind: 'judging', done: done.size, total, msLeft: timeLeft.ms });

  function record(mutant: Mutant, verdict: Verdict, reachedBy: Journeys = [], trials: Judgement['trials'] = []): void {
    const judged = { ...mutant, verdict, reachedBy: reachedBy.map(({ id }) => id), trials };
    verdicts.set(mutant.id, judged);
    done.add(mutant.id);
    onProgress({ kind: 'verdict', mutant: judged });
    tellProgress();
    onChange?.(verdicts);
  }

  /** Returns whether any were withdrawn. */
  function withdraw(isInDoubt: (judgement: Judgement, site: Site) => boolean): boolean {
    const doubted = [...judgements].filter(([site, judgement]) => isInDoubt(judgement, site));
    for (const [site] of doubted) {
      judgements.delete(site);
      verdicts.delete(site.mutant.id);
    }
    if (doubted.length > 0) onChange?.(verdicts);
    return doubted.length > 0;
  }

  async function judgeOpen(remoteSlots: RemoteSlots | undefined): Promise<void> {
    const withNoJourney = openSites().filter((site) => reaching(site).length === 0);
    const unreached = await engine.judgeUnreached(withNoJourney, narrowedTo(engine.history.map, among));
    const toTry = openSites().filter(needsTrials);
    const judgeRemotely = toTry.length > 0 ? await remoteSlots?.open(engine, toTry) : undefined;
    if (!remoteSlots) engine.addSlotsFor(toTry.map((site) => engine.history.costOf(site)));

    async function judgeOne(mutant: Mutant): Promise<void> {
      const site = sites.get(mutant.id);
      const detail = engine.instrumented.unplaced.get(mutant.id) ?? '';
      if (!site) return record(mutant, { kind: 'inconclusive', cause: 'instrumentation', detail });
      const ifUnreached = unreached.get(site.id) as Verdict;
      if (!needsTrials(site)) return record(mutant, ifUnreached);
      timeLeft.begin(site);
      tellProgress();
      const judgement = await (judgeRemotely?.(site) ?? engine.judge(site, among));
      const { verdict, trials } = judgement;
      judgements.set(site, judgement);
      record(mutant, verdict.kind === 'unreached' ? ifUnreached : verdict, reaching(site), trials);
      await afterTrials?.(site, judgement);
      timeLeft.end(site);
      tellProgress();
    }

    do {
      const costs = openSites()
        .filter(needsTrials)
        .map((site) => [site, engine.history.costOf(site)] as const);
      timeLeft = new TimeLeft(new Map(costs));
      tellProgress();
      await engine.each(open(), judgeOne, judgeRemotely && toTry.length);
    } while (withdraw((judgement, site) => engine.history.isInDoubt(judgement, site, among)));
  }

  try {
    if (open().length > 0) await judgeOpen(remote);
    // A journey that was not run, but taken from the stored map, may be why a verdict is inconclusive.
    const usedStoredMap = engine.isMapped && countSpared(engine.history.map) > 0;
    if (usedStoredMap && withdraw(({ verdict }) => verdict.kind === 'inconclusive')) {
      await engine.map({ parallel: false });
      await judgeOpen(undefined);
    }
  } catch (error) {
    if (!signal.aborted) throw error;
  }
  const tried = [...verdicts.values()].filter(({ reachedBy }) => reachedBy.length > 0);
  if (open().length === 0) assertReliable(tried.map(({ verdict }) => verdict));
  return new Map(verdicts);
}
