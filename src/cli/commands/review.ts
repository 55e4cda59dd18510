// `waylay review`: the last run as a local page, with marking.
import { once } from 'node:events';
import { Command } from 'commander';
import { openInBrowser } from '../../feedback/review/browser.js';
import { serveReview } from '../../feedback/review/server.js';
import { openProject } from '../../project/project.js';
import { wholeNumber } from '../options.js';

export const command = new Command('review')
  .description('open the last run as a local page, and mark its mutants')
  .option('--port <n>', 'the port on 127.0.0.1 (default: any free one)', wholeNumber(0, 65_535))
  .option('--no-open', 'only print the address')
  .action(async ({ port, open }: { port?: number; open: boolean }) => {
    const review = await serveReview(await openProject(), port);
    const stopped = Promise.race(['SIGINT', 'SIGTERM'].map((signal) => once(process, signal)));
    console.log(`Review at ${review.url}\nMarks are saved as you make them. Ctrl-C ends it.`);
    if (open && process.stdout.isTTY) openInBrowser(review.url);
    await stopped;
    await review.close();
  });
