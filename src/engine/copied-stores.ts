// Which kinds of store each slot gets a copy of. Those that the config takes care of are left to it.
import { storeKinds } from '../data/stores.js';
import { clientsByKind } from '../probe/store-clients.cjs';
import type { StoreKind } from '../probe/store-routes.cjs';
import type { Config } from '../project/config-schema.js';
import { SlotValues } from './slot-values.js';

/** What a `reset` reaches cannot be seen. If it missed the copy that the app uses, it would put nothing back. */
export function copiedStoreKinds(config: Config): StoreKind[] {
  const values = new SlotValues(config);
  return config.reset ? [] : storeKinds.filter((kind) => !values.coversClient(clientsByKind[kind][0] as string));
}
