// What tests import.
import { afterAll, test } from 'vitest';
import { removeScratchFolders } from './scratch.js';

export { bruteForce } from './brute-force.js';
export { expectedVerdicts, reportedVerdicts } from './expectations.js';
export { commitAll, git } from './git.js';
export { cli, fixtureFolder, repository } from './locations.js';
export { linkPackages, useOldestPlaywright } from './packages.js';
export { online, shell, start } from './processes.js';
export { checkOut, makeProject, narrowTo } from './projects.js';
export { type Files, scratchFolder, writeFiles } from './scratch.js';
export { smallApp, sum } from './small-app.js';
export { coldSuites } from './suites.js';
export { readOutput, readReport, startWaylay, waylay } from './waylay.js';

/** Whether this is `npm run test:all`. */
export const allTests = Boolean(process.env.ALL_TESTS);
export const longTest = test.runIf(allTests);

// Vitest ends its workers without an `exit` event.
afterAll(removeScratchFolders);
