#!/usr/bin/env node
// The `waylay` command: gathers the files of commands/, and turns errors into exit statuses.
import { readdirSync, readFileSync } from 'node:fs';
import { Command, CommanderError } from 'commander';
import { ExitStatus, Interrupted, WaylayError } from '../base/errors.js';
import { printable } from '../base/text.js';
import { guardOutput } from '../github/workflow-commands.js';

const helpOrder =
  'run list show replay suggest mark rules review github audit verify graph evidence merge worker init doctor'.split(
    ' ',
  );

async function loadCommands(wanted: string | undefined): Promise<Command[]> {
  const names = readdirSync(new URL('./commands', import.meta.url))
    .flatMap((file) => file.match(/^(\w+)\.js$/)?.[1] ?? [])
    .sort((a, b) => helpOrder.indexOf(a) - helpOrder.indexOf(b));
  const needed = wanted && names.includes(wanted) ? [wanted] : names;
  return Promise.all(needed.map(async (name) => (await import(`./commands/${name}.js`)).command));
}

function throwInsteadOfExiting(command: Command): void {
  command.exitOverride().showHelpAfterError('Add --help to see the usage.');
  command.commands.forEach(throwInsteadOfExiting);
}

function explain(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? ExitStatus.done : ExitStatus.badInput;
  if (error instanceof Interrupted) {
    console.error('waylay: interrupted.');
    return ExitStatus.interrupted;
  }
  if (error instanceof WaylayError) {
    console.error(`waylay: ${error.message}\n${error.remedy}`.split('\n').map(printable).join('\n'));
    return error.exitStatus;
  }
  console.error('waylay: this is a bug in waylay. Please report it, with .waylay/out/waylay.log.\n', error);
  return ExitStatus.bug;
}

guardOutput();
// A reader that leaves early, as `head` does, is no reason to stop.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
});
process.on('uncaughtException', (error) => process.exit(explain(error)));

try {
  const { version, description } = JSON.parse(readFileSync(new URL('../../../package.json', import.meta.url), 'utf8'));
  const program = new Command('waylay').description(description).version(version);
  for (const command of await loadCommands(process.argv[2])) program.addCommand(command);
  throwInsteadOfExiting(program);
  await program.parseAsync();
} catch (error) {
  process.exitCode = explain(error);
}
