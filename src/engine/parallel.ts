// Whether slots may run side by side. They may only where each has its own ports and data.
import type { MappingResult } from '../mapping/map-suite.js';
import type { EnvironmentEvent } from '../probe/events.cjs';
import type { Config } from '../project/config-schema.js';
import { SlotValues } from './slot-values.js';

/** Every system picks a free port from here upwards. */
const lowestFreePort = 32_768;

/** `{port}` vouches for the port that it stands for, and for no other. */
function isFixed(port: number, config: Config): boolean {
  return port > 0 && !(port >= lowestFreePort && JSON.stringify(config).includes('{port}'));
}

/** The fixed ports that each slot has to have moved. */
export function fixedPorts({ map }: MappingResult, config: Config): number[] {
  const ports = map.environment.flatMap((event) => (event.kind === 'listen' ? event.port : []));
  return [...new Set(ports)].filter((port) => isFixed(port, config));
}

/** What two twins would share, if anything. */
export function sharedBetweenTwins(mapping: MappingResult, config: Config): string | undefined {
  const { environment } = mapping.map;
  const movable = fixedPorts(mapping, config);
  const unmovable = mapping.declaredPorts.find((port) => isFixed(port, config) && !movable.includes(port));
  if (unmovable) return `port ${unmovable}, which no Node process of the twin serves`;
  const browser = environment.find((event) => event.kind === 'fixed-ports');
  if (browser && 'what' in browser && movable.length > 0)
    return `fixed ports, which ${browser.what} cannot be moved from`;
  const values = new SlotValues(config);
  if (config.reset && !values.coversReset()) return 'the state that "reset" puts back';
  return usedOutside(environment).find(({ what, host, port }) => {
    if (port && mapping.declaredPorts.includes(port) && host === 'localhost') return false;
    if (what.startsWith('/') && !port) return !values.coversPath(what);
    return port ? !values.coversService(host, port) : !values.coversClient(what);
  })?.what;
}

interface Used {
  /** For people. */
  readonly what: string;
  readonly host: string;
  readonly port?: number;
}

/** The services, files and clients that a twin has used and that are not its own. */
export function usedOutside(environment: readonly EnvironmentEvent[]): Used[] {
  const served = new Set(environment.flatMap((event) => (event.kind === 'listen' ? Math.abs(event.port) : [])));
  return environment.flatMap((event): Used | [] => {
    if (event.kind === 'connect' && !served.has(event.port))
      return { what: `the service on port ${event.port}`, host: 'localhost', port: event.port };
    if (event.kind !== 'outside') return [];
    // PostgreSQL's socket is named after its port.
    const [, host = 'localhost', port] = event.what.match(/^(?:([^/]+):|\/.*\/\.s\.PGSQL\.)(\d+)$/) ?? [];
    return { what: event.what, host, port: port ? Number(port) : undefined };
  });
}
