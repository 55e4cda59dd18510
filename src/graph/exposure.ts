// How much of the traffic meets a mutant: the views of the screens on which its line runs.
import { sum } from '../base/collections.js';
import type { Verdicts } from '../engine/judge-all.js';
import type { Exposure } from '../model/traffic.js';
import type { Site } from '../slot/sites.js';
import type { BuiltGraph } from './build.js';

export function exposureOf(graph: BuiltGraph, sites: readonly Site[]): Exposure {
  const screens = graph.screensOf(sites.map(({ id }) => id));
  const views = sum(screens.map((screen) => screen.views ?? 0));
  const { views: whole = 1, unit = 'view' } = graph.traffic ?? {};
  return { screens: screens.map(({ id }) => id), views, share: views / whole, unit };
}

/** Gives each survivor its `traffic`, where its line was seen on a screen that the traffic can show. */
export function withExposure(verdicts: Verdicts, sites: readonly Site[], graph: BuiltGraph): Verdicts {
  const weighed = sites.flatMap((site) => {
    const judged = verdicts.get(site.mutant.id);
    if (judged?.verdict.kind !== 'survived') return [];
    const isMeasured = graph.screensOf([site.id]).some(({ views }) => views !== undefined);
    return isMeasured ? [[judged.id, { ...judged, traffic: exposureOf(graph, [site]) }] as const] : [];
  });
  return new Map([...verdicts, ...weighed]);
}
