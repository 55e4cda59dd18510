// Whether journeys in different processes of the runner could leave state for each other.
import type { EnvironmentEvent } from '../probe/events.cjs';
import type { Attempt } from '../slot/attempt.js';

/** Whether a run of the suite shows anything that outlives a process of the runner: a server, a service or a file. */
export function sharesState({ environment, leftFiles }: Pick<Attempt, 'environment' | 'leftFiles'>): boolean {
  // A server that takes any free port reports it as a negative number. Only its own process knows where it is.
  const privatePorts = environment.flatMap((event) => (event.kind === 'listen' && event.port < 0 ? -event.port : []));
  const hasPages = environment.some(({ kind }) => kind === 'browser' || kind === 'fixed-ports');

  function isShared(event: EnvironmentEvent): boolean {
    if (event.kind === 'connect' || event.kind === 'visit') return !privatePorts.includes(Math.abs(event.port));
    // Where Node gets through to a host that it asks for, it reports that as `outside`. A page does not.
    if (event.kind === 'host') return hasPages;
    return event.kind === 'shared-server' || event.kind === 'outside' || event.kind === 'store';
  }
  return Boolean(leftFiles) || environment.some(isShared);
}
