// Vitest keeps transformed sources in a temp folder that only a clean exit removes, and a host seldom gets one.
import { syncBuiltinESMExports } from 'node:module';
import os from 'node:os';

/** The project's own code still gets the usual folder. */
export function giveVitestTempFolder(folder: string): void {
  const usual = os.tmpdir;
  os.tmpdir = function tmpdir(): string {
    const trace: { stack?: string } = {};
    Error.captureStackTrace(trace, tmpdir);
    const caller = String(trace.stack).split('\n')[1] ?? '';
    return /[\\/]vitest[\\/]dist[\\/]/.test(caller) ? folder : usual();
  };
  syncBuiltinESMExports();
}
