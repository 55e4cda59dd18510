// How many slots may run side by side. They may only where each has its own ports and data.
import { availableParallelism, freemem } from 'node:os';
import type { Config } from '../project/config-schema.js';
import type { Survey } from './survey.js';

const bytesPerSlot = 1.5 * 1024 ** 3;

/** The fixed ports that each slot has to have moved. */
export function fixedPorts({ map }: Survey, config: Config): number[] {
  if (JSON.stringify(config).includes('{port}')) return [];
  return [
    ...new Set(map.surroundings.flatMap((event) => (event.kind === 'listen' && event.port > 0 ? event.port : []))),
  ];
}

/** What two twins would share, if anything. */
export function sharedBetweenTwins(survey: Survey, config: Config): string | undefined {
  const { surroundings } = survey.map;
  const own = new Set(surroundings.flatMap((event) => (event.kind === 'listen' ? Math.abs(event.port) : [])));
  const settings = JSON.stringify(config);
  if (!settings.includes('{port}')) {
    const unmovable = survey.declaredPorts.find((port) => !own.has(port));
    if (unmovable) return `port ${unmovable}, which no Node process of the twin serves`;
    const browser = surroundings.find((event) => event.kind === 'fixed-ports');
    if (browser && 'what' in browser && [...own].length > 0)
      return `fixed ports, which ${browser.what} cannot be moved from`;
  }
  // With {slot}, the config vouches that each twin has data of its own.
  if (settings.includes('{slot}')) return undefined;
  if (config.reset) return 'the state that "reset" puts back';
  for (const event of surroundings) {
    if (event.kind === 'outside') return event.what;
    if (event.kind === 'connect' && !own.has(event.port)) return `the service on port ${event.port}`;
  }
  return undefined;
}

/** As many as the machine holds, so long as each has enough work to pay for its own build. */
export function defaultSlots(workMs: number, { setUpMs }: Survey): number {
  const room = Math.min(availableParallelism(), Math.floor(freemem() / bytesPerSlot) + 1, 8);
  return Math.max(1, Math.min(room, Math.floor(workMs / (2 * setUpMs + 2000))));
}
