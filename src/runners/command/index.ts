// The runner for any shell command: one journey, or one for each file of a glob.
import glob from 'fast-glob';
import { WaylayError } from '../../base/errors.js';
import type { SuiteConfig } from '../../project/config-schema.js';
import type { Runner } from '../runner.js';
import { quote } from '../shell.js';
import { CommandSession, type JourneyCommand } from './session.js';

const placeholder = '{journey}';

export function matchJourneys(dir: string, patterns: readonly string[]): string[] {
  const ignore = ['**/node_modules/**', '.git/**', '.waylay/**'];
  const files = glob.sync([...patterns], { cwd: dir, dot: true, ignore });
  return [...new Set(files.map((file) => file.replace(/^\.\//, '')))].sort();
}

/** The path stays one word, whether or not the user has put quotes round the placeholder. */
function withJourney(command: string, file: string): string {
  return command.replace(/'[^']*'|"(?:\\.|[^"\\])*"|\{journey\}/g, (part) => {
    const mark = part === placeholder ? '' : part[0];
    return part.replaceAll(placeholder, () => `${mark}${quote(file)}${mark}`);
  });
}

function commandsOf(dir: string, { command = '', args, journeys, junit }: SuiteConfig): JourneyCommand[] {
  const whole = [command, ...args.map(quote)].join(' ');
  if (!journeys) return [{ file: 'package.json', title: command, command: whole, junit }];
  return matchJourneys(dir, journeys).map((file) => ({
    file,
    title: file,
    command: withJourney(whole, file),
    junit: junit?.replaceAll(placeholder, () => file),
  }));
}

export const command: Runner = {
  name: 'command',
  journeysAreFiles: true,

  detect: () => false,

  check(dir, suite) {
    const { command, journeys } = suite;
    if (!command?.trim()) {
      throw new WaylayError(
        'The command runner has no command.',
        'Give --command "CMD", or "command" in waylay.config.',
      );
    }
    if (command.includes(placeholder) !== Boolean(journeys)) {
      throw new WaylayError(
        journeys
          ? `"journeys" is set, but the command has no ${placeholder}.`
          : `The command has ${placeholder}, but "journeys" is not set.`,
        `Use both: ${placeholder} stands for each file that the "journeys" glob in waylay.config matches.`,
      );
    }
    if (commandsOf(dir, suite).length === 0) {
      throw new WaylayError(`No file matches ${journeys?.join(', ')}.`, 'Correct "journeys" in waylay.config.');
    }
    return `the command \`${command}\``;
  },

  open: async (context) => new CommandSession(context, { list: () => commandsOf(context.dir, context.suite) }),
};
