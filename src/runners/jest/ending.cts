// Ends Jest's command as it would have ended, had it run the files of the last request by itself.
import type Module = require('node:module');

import { wrap } from '../../probe/wrap.cjs';
import { isFinishing, send } from '../hosted/mailbox.cjs';
import { awaitIdle } from '../hosted/open-handles.cjs';
import { type HostRequest, stayedOpen } from '../hosted/protocol.cjs';

export const ending: {
  /** The last request, if Jest would then wait until nothing is left open. */
  lingering?: HostRequest;
  /** The snapshots that no test checked. Jest fails a run for those. */
  obsolete: string[];
} = { obsolete: [] };

function fail(message: string): never {
  send({ kind: 'fault', problem: { message }, summary: false });
  return process.exit(1);
}

/** `core` is `@jest/core`. Jest's command reads `forceExit` from what its `runCLI` returns, after the global teardown. */
export function watchExit(core: Module): void {
  core.exports = { ...core.exports };
  wrap(core.exports, 'runCLI', async (proceed, args) => {
    const outcome = (await proceed(...args)) as { globalConfig: object };
    const { lingering, obsolete } = ending;
    const state = lingering && isFinishing() ? await awaitIdle('jest', lingering) : 'always';
    if (state === 'open') fail(stayedOpen);
    if (obsolete[0] && isFinishing()) fail(`No test checked the snapshot "${obsolete[0]}".`);
    return { ...outcome, globalConfig: { ...outcome.globalConfig, forceExit: state !== 'idle' } };
  });
}
