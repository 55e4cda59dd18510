// `waylay graph`: the app's screens, the journeys through them, and their traffic.
import { Command, InvalidArgumentError } from 'commander';
import { ExitStatus, WaylayError } from '../../base/errors.js';
import { share } from '../../base/text.js';
import { renderGraph } from '../../graph/terminal.js';
import { type GraphOptions, graph } from '../../jobs/graph.js';
import { openProject } from '../../project/project.js';
import { terminalStyleOf } from '../../report/terminal-mutant.js';
import { withRunner } from '../options.js';
import { withProgress } from '../progress.js';

/** A drift that equals its limit must not fail by rounding. */
const rounding = 1e-12;

export const command = withRunner(new Command('graph'))
  .description("draw the app's screens, and show the busiest that no journey visits")
  .option('--traffic <files...>', 'access logs or analytics exports (default: "traffic" of the config)')
  .option(
    '--max-drift <percent>',
    'exit 1 if more of the traffic than this is on routes that no journey visits',
    percentage,
  )
  .action(async ({ maxDrift, ...flags }: GraphOptions & { readonly maxDrift?: number }) => {
    if (maxDrift !== undefined && !flags.traffic && (await openProject()).config.traffic.length === 0)
      throw new WaylayError(
        '--max-drift needs traffic, and there is none.',
        'Give --traffic FILE, or set "traffic" in waylay.config.',
      );
    const found = await withProgress((hooks) => graph({ ...flags, ...hooks }));
    console.log(renderGraph(found, terminalStyleOf(process.stdout)));
    const drift = found.traffic?.drift ?? 0;
    if (maxDrift === undefined || drift <= maxDrift + rounding) return;
    console.error(`waylay: failing, as asked, on a drift of ${share(drift)}, which is over ${share(maxDrift)}.`);
    process.exitCode = ExitStatus.gateFailed;
  });

/** Without its sign, 0.5 could be a half or half a percent. */
function percentage(text: string): number {
  const value = Number(
    text
      .trim()
      .match(/^(?:\d+(?:[.,]\d+)?(?=\s*%$)|0$)/)?.[0]
      .replace(',', '.'),
  );
  if (value <= 100) return value / 100;
  throw new InvalidArgumentError('Give a percentage with its sign, from 0% to 100%.');
}
