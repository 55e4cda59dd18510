// Deals mutants out to the slots, and judges again those whose verdict the rest of the run has put in doubt.
import { placeKey } from '../runners/runner.js';
import type { Docket } from './docket.js';
import type { Judgement } from './judge.js';
import type { Lane } from './pool.js';
import type { Site } from './sites.js';

/** As much of a lane as a schedule needs, so that one may stand for a slot on another machine. */
export type Judge = Pick<Lane, 'judge' | 'standAside' | 'close'>;

export interface Schedule {
  readonly docket: Docket;
  /** The first is ready. The others join as they become so, or never. */
  readonly lanes: readonly [Judge, ...Promise<Judge | undefined>[]];
  /** A later judgement of a site replaces an earlier one. Undefined withdraws it. */
  onJudgement(site: Site, judgement: Judgement | undefined): void;
}

export async function judgeAll(sites: readonly Site[], { docket, lanes, onJudgement }: Schedule): Promise<void> {
  const waiting = [...sites];
  const judged = new Map<Site, { judgement: Judgement; knewFlaky: Set<string> }>();

  async function work(lane: Judge | undefined): Promise<void> {
    for (let site = lane && waiting.shift(); lane && site; site = waiting.shift()) {
      const knewFlaky = new Set([...docket.records].flatMap(([id, { flaky }]) => (flaky ? id : [])));
      const judgement = await lane.judge(docket.briefFor(site));
      docket.learn(judgement);
      judged.set(site, { judgement, knewFlaky: new Set([...knewFlaky, ...judgement.flaky]) });
      onJudgement(site, judgement);
    }
  }

  function reopen(inDoubt: (judgement: Judgement, knewFlaky: Set<string>) => boolean): void {
    for (const [site, { judgement, knewFlaky }] of judged) {
      if (!inDoubt(judgement, knewFlaky)) continue;
      judged.delete(site);
      onJudgement(site, undefined);
      waiting.push(site);
    }
  }

  /** It rests on a journey that has since been seen to flake, and so needs more proof. */
  function restsOnFlake({ verdict, trials }: Judgement, knewFlaky: Set<string>): boolean {
    const isNews = (id: string): boolean => !knewFlaky.has(id) && docket.records.get(id)?.flaky === true;
    if (verdict.kind === 'killed') return isNews(verdict.journey);
    return (
      verdict.kind === 'inconclusive' && trials.some(({ journey, status }) => status === 'failed' && isNews(journey))
    );
  }

  const [first, ...others] = lanes;
  const joined: Judge[] = [];
  const helping = others.map(async (opening) => {
    const lane = await opening;
    if (lane) joined.push(lane);
    await work(lane);
  });
  await Promise.all([work(first), ...helping]);
  if (joined.length > 0) {
    await Promise.all(joined.map((lane) => lane.close()));
    await first.standAside([]);
    reopen((judgement) => mayBeCrowding(judgement, docket));
  }
  for (reopen(restsOnFlake); waiting.length > 0; reopen(restsOnFlake)) await work(first);
}

/** Slots side by side slow each other down, and may meet in ways that the map did not show. */
export function mayBeCrowding({ verdict, trials }: Judgement, docket: Docket): boolean {
  if (verdict.kind !== 'killed') return verdict.kind === 'inconclusive';
  const waited = trials.find(({ journey, status }) => journey === verdict.journey && status === 'failed')?.ms ?? 0;
  const usual = docket.map.journeys.find(({ journey }) => journey.id === verdict.journey);
  const stepMs = (verdict.step?.place && usual?.waits?.[placeKey(verdict.step.place)]) ?? usual?.ms ?? 0;
  return /time(?:d )?out|had not ended/i.test(verdict.message) && stepMs * 4 > waited;
}
