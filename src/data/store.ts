// What waylay needs of each kind of data store, so that every slot can have a copy of its own.
import type { Socket } from 'node:net';
import { WaylayError } from '../base/errors.js';
import type { StoreLogin } from '../probe/store-logins.cjs';
import type { Route, ServerAddress } from '../probe/store-routes.cjs';

import type { Table } from './table.js';

/** The data as the user's store held it, or as the builds of the first or of the latest variant left it. */
export type DataState = 'start' | 'first' | 'latest';

/** One slot's copy of one store. */
export interface StoreCopy {
  /** A state that this copy has not kept is the same as `start`. Resolves to false if its server is gone. */
  restore(state: DataState): Promise<boolean>;
  keep(state: DataState): Promise<void>;
  /** What it holds now, for a recording. */
  tables(): Promise<Table[]>;
  close?(): Promise<void>;
}

/** One kind of database server, as one slot sees it. */
export interface ServerStore {
  /** Takes a connection that the twin meant for `address`, and joins it to the slot's copy. */
  serve(client: Socket, address: ServerAddress): Promise<void>;
  close?(): Promise<void>;
}

export interface StoreModule {
  open(slot: StoreContext): ServerStore;
  /** For copies that are not in the run's folder. `record` is what was given to `removeLater`. */
  remove?(record: never, runId: string): Promise<void>;
}

export interface StoreContext {
  readonly runId: string;
  readonly slot: number;
  /** The slot's own folder, whose path is short enough for a socket. */
  readonly dir: string;
  /** A folder that all slots of the run share. */
  readonly sharedDir: string;
  /** For programs that a store starts, so that they end with the run. */
  readonly env: NodeJS.ProcessEnv;
  /** Says that the twin uses a store, and gives the slot's copy of it. `what` names it for people. */
  use<Copy extends StoreCopy>(id: string, what: string, make: () => Promise<Copy>): Promise<Copy>;
  /** Those that the twin has for this server, the latest last. */
  loginsFor(address: ServerAddress): StoreLogin[];
  /** Does `work` unless some slot of the run has. */
  once(id: string, work: () => Promise<void>): Promise<void>;
  /** Written to disk at once, so that the copies are removed even if waylay is killed. */
  removeLater(address: ServerAddress, record: object): void;
  /** Whether a server that keeps its files here was started by the twin, and so holds nothing of the user's. */
  isTwins(folder: string): boolean;
  /** Such a server is not copied, so two twins could still meet at its address. */
  reportUncopied(address: Route): void;
}

const giveReset = 'command that puts the data back as "reset" in waylay.config, and the twin will use the store itself';

export class CannotCopy extends WaylayError {
  constructor(
    readonly what: string,
    readonly why: string,
    readonly hint?: string,
  ) {
    super(
      `waylay cannot give the twin its own copy of ${what}: ${why.trim().replace(/\.$/, '')}.`,
      hint ? `${hint}. Or name a ${giveReset}.` : `Name a ${giveReset}.`,
    );
  }
}

export function describeAddress({ host, port }: Route): string {
  return port ? `${host}:${port}` : host;
}
