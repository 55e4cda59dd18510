// Spares `suggest` a map of its own: a run of just the journeys that it needs says which of them reach each mutant.
import type { Engine } from '../engine/engine.js';
import type { Attempt } from '../slot/attempt.js';

/** `control` ran with no mutant on. Its timings are taken too, since added lines move the steps. */
export function mapFrom(engine: Engine, control: Attempt): void {
  const { mapping } = engine;
  const passes = new Map(control.runs.flatMap((run) => (run.status === 'passed' ? [[run.journey.id, run]] : [])));
  const journeys = mapping.map.journeys.map((mapped) => {
    const { ms, waits } = passes.get(mapped.journey.id) ?? mapped;
    return { ...mapped, ms, waits };
  });
  engine.adopt({ ...mapping, map: { ...mapping.map, journeys, sites: control.sites, loaded: control.loaded } });
}
