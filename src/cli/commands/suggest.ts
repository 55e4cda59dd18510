// `waylay suggest`: the assertions that kill the last run's survivors.
import { Command } from 'commander';
import { type SuggestOptions, suggest } from '../../jobs/suggest.js';
import { terminalStyleOf } from '../../report/terminal-mutant.js';
import { renderSuggestions } from '../../suggest/terminal.js';
import { withRunner } from '../options.js';
import { withProgress } from '../progress.js';

export const command = withRunner(new Command('suggest'))
  .description("write and prove the assertions that kill the last run's survivors")
  .argument('[ids...]', 'survivors, each by its id, the start of one, or FILE:LINE (default: all)')
  .option('--write', 'add the assertions to the journeys, and not only to .waylay/out/suggestions.patch')
  .action(async (ids: string[], flags: SuggestOptions) => {
    const suggestions = await withProgress((hooks) => suggest({ ...flags, ...hooks, ids }));
    console.log(renderSuggestions(suggestions, terminalStyleOf(process.stdout)));
  });
