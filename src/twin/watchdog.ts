// A process that outlives waylay by a moment. However waylay ends, this ends the twins and removes the copies.
import { removeRun } from './run-folder.js';

// Standard input is a pipe from waylay, so it closes when waylay is gone.
process.stdin.resume().once('close', () => removeRun(process.argv[2] as string));
