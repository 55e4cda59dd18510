// All that a slot hands on from its twin passes through here, and loses its secrets.
import { messageOf, WaylayError } from '../base/errors.js';
import { whileTempHasRoom } from '../base/temp-folder.js';
import { CannotCopy } from '../data/store.js';
import { type RemoteStore, refusedSuffix } from '../probe/store-address.cjs';
import type { Project } from '../project/project.js';
import { remoteStoreRefusal } from '../twin/remote-stores.js';
import type { Twin } from '../twin/twin.js';
import type { Attempt } from './attempt.js';

/** Values that waylay finds things by. Every other text is blanked, so that a new field is safe without a thought. */
const identifiers = new Set(
  'id key file path needs cleanup processKey runner kind status how host realms files'.split(' '),
);

export function withoutSecrets<T>(value: T, { channel }: Twin): T {
  channel.peek();
  // A map holds each step once for every site that the step reached.
  const done = new Map<unknown, unknown>();
  function blanked(part: unknown): unknown {
    if (!done.has(part)) done.set(part, blankedAnew(part));
    return done.get(part);
  }
  function blankedAnew(part: unknown): unknown {
    if (typeof part === 'string') return channel.secrets.blank(part);
    if (typeof part !== 'object' || part === null) return part;
    if (Array.isArray(part)) return part.map(blanked);
    if (part instanceof Set) return new Set([...part].map(blanked));
    if (part instanceof Map) return new Map([...part].map(([key, one]) => [key, blanked(one)]));
    return Object.fromEntries(
      Object.entries(part).map(([key, one]) => [key, identifiers.has(key) ? one : blanked(one)]),
    );
  }
  return blanked(value) as T;
}

/** Runs work in the twin. A full disk or a refused store ends the run whatever else came of the work, since it is the cause. */
export async function withSafeErrors<T>(twin: Twin, project: Project, work: () => Promise<T>): Promise<T> {
  const [outcome] = await Promise.allSettled([whileTempHasRoom(work)]);
  const store = twin.channel.remoteStore ?? (twin.channel.limitsHosts ? undefined : storeNamedIn(outcome));
  if (store) throw remoteStoreRefusal(project, store);
  const uncopied = twin.channel.uncopiedStore;
  if (uncopied) throw new CannotCopy(uncopied.what, twin.channel.blank(uncopied.why), uncopied.hint);
  if (!twin.channel.limitsHosts) {
    twin.refuseDirectConnections();
    const takenOut = twin.data.otherLanguages.refusalIn(failuresIn(outcome));
    if (takenOut) throw takenOut;
  }
  if (outcome.status === 'fulfilled') return outcome.value;
  const { reason: error } = outcome;
  if (error instanceof WaylayError)
    throw new WaylayError(twin.channel.blank(error.message), twin.channel.blank(error.remedy), error.exitStatus);
  if (error instanceof Error)
    Object.assign(error, { message: twin.channel.blank(error.message), stack: twin.channel.blank(error.stack ?? '') });
  throw error;
}

function failuresIn(outcome: PromiseSettledResult<unknown>): string {
  const {
    startFailure,
    crash,
    runs = [],
  }: Partial<Attempt> = outcome.status === 'fulfilled' ? Object(outcome.value) : { crash: messageOf(outcome.reason) };
  return [startFailure, crash, ...runs.map(({ failure }) => failure?.message)].join(' ');
}

/** A program that no probe sees was given an address that leads nowhere, and its failure shows it. */
function storeNamedIn(outcome: PromiseSettledResult<unknown>): RemoteStore | undefined {
  const host = failuresIn(outcome)
    .split(/[^\w.-]+/)
    .find((word) => word.includes(refusedSuffix))
    ?.split(refusedSuffix)[0];
  return host ? { host } : undefined;
}
