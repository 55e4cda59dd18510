// What the readers of one traffic file count into.
import { kindOf, type Request } from './requests.js';
import { partsOf } from './route.js';
import type { RouteCounts } from './route-counts.js';

export type LeftOut = Record<'asset' | 'failed' | 'robot', number>;

export class Tally {
  readonly leftOut: LeftOut = { asset: 0, failed: 0, robot: 0 };
  /** They name lines and columns, and never quote an address. */
  readonly warnings: string[] = [];

  constructor(private readonly counts: RouteCounts) {}

  add(request: Request, amount = 1): void {
    const kind = kindOf(request);
    if (kind === 'view' || kind === 'call') this.counts.add(partsOf(request.address), `${kind}s`, amount);
    else this.leftOut[kind] += amount;
  }
}
