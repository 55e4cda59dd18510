// Starts Vitest's next worker while the last one runs. Until it is given a file, a worker has loaded only Vitest.
import childProcess, { type ChildProcess } from 'node:child_process';
import { syncBuiltinESMExports } from 'node:module';
import { wrap } from '../../probe/wrap.cjs';

/** From version 4 on. The pool of earlier versions starts its workers ahead by itself. */
const workerEntry = /[\\/]vitest[\\/]dist[\\/]workers[\\/](?:forks|vmForks)\.js$/;

export function forkAhead(): void {
  let spare: { readonly key: string; readonly child: ChildProcess } | undefined;
  wrap(childProcess, 'fork', (proceed, args) => {
    if (!workerEntry.test(String(args[0]))) return proceed(...args);
    const key = JSON.stringify(args);
    const fits = spare?.key === key && spare.child.connected;
    if (!fits) spare?.child.kill('SIGKILL');
    const child = fits ? spare?.child : proceed(...args);
    spare = { key, child: (proceed(...args) as ChildProcess).on('error', () => {}) };
    return child;
  });
  syncBuiltinESMExports();
}
