// The runner for Maestro: the command runner, with one `maestro test` for each flow.
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';
import { WaylayError } from '../../base/errors.js';
import { count } from '../../base/text.js';
import { pathWithPackages } from '../../twin/scripts.js';
import { CommandSession, type JourneyCommand } from '../command/session.js';
import type { Runner, RunnerContext } from '../runner.js';
import { quote } from '../shell.js';
import { failingCommand, readFlow } from './flow.js';
import { argsWithConfig, findFlows, findWorkspace } from './workspace.js';

const outage =
  /No (?:running )?devices? (?:found|connected)|devices connected|is not connected|device offline|driver (?:did not start|not ready)|UNAVAILABLE: io exception|Unable to locate a Java/i;

/** An Android device has a loopback of its own. Without `adb`, or without such a device, this does nothing. */
const forwardReports = 'adb reverse "tcp:$WAYLAY_PORT" "tcp:$WAYLAY_PORT" >/dev/null 2>&1';

function findProgram(dir: string): string | undefined {
  const folders = [...pathWithPackages(dir).split(delimiter), join(homedir(), '.maestro/bin')];
  return folders.map((folder) => join(folder, 'maestro')).find((path) => existsSync(path));
}

function commandsOf({ dir, scratch, suite, emit }: RunnerContext): JourneyCommand[] {
  emit({ kind: 'outside', what: 'the device' });
  const junit = join(scratch, 'report.xml');
  const program = suite.command ?? `${quote(findProgram(dir) ?? 'maestro')} test`;
  return findFlows(dir, suite).map(({ file, name, tags }) => {
    const args = ['--format', 'junit', '--output', junit, ...argsWithConfig(dir, suite.args), file]
      .map(quote)
      .join(' ');
    return { file, title: name, tags, junit, command: `${forwardReports}; ${program} ${args}` };
  });
}

export const maestro: Runner = {
  name: 'maestro',
  forJourneys: true,
  journeysAreFiles: true,
  flows: findFlows,
  tagArgs: (tags) => ['--include-tags', tags.join(',')],

  detect: (dir) => findWorkspace(dir) !== undefined,

  check(dir, suite) {
    const flows = findFlows(dir, suite);
    if (flows.length === 0) {
      throw new WaylayError(
        'No Maestro flow was found.',
        'Put flows in .maestro/, or name them with "journeys" in waylay.config.',
      );
    }
    if (!suite.command && !findProgram(dir)) {
      throw new WaylayError(
        'Maestro is not installed.',
        'Put `maestro` on the PATH, or choose another suite with --runner.',
      );
    }
    return `Maestro, with ${count(flows.length, 'flow')}`;
  },

  open: async (context) =>
    new CommandSession(context, {
      list: () => commandsOf(context),
      outage,
      stepOf({ file }, message) {
        const flow = readFlow(context.dir, file);
        return flow && failingCommand(context.dir, flow, message);
      },
    }),
};
