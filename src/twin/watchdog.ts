// A process that outlives waylay by a moment. However waylay ends, this ends the twins and removes the copies.
import { rmSync } from 'node:fs';
import { sweep } from './sweep.js';

const [mark, runDir] = process.argv.slice(2) as [string, string];

// Standard input is a pipe from waylay, so it closes when waylay is gone.
process.stdin.resume().once('close', async () => {
  await sweep(mark);
  rmSync(runDir, { recursive: true, force: true, maxRetries: 5 });
});
