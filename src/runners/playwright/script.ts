// Reads how the project's own test script calls Playwright, so that waylay runs the same journeys in the same setting.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { WaylayError } from '../../errors.js';
import { describeExit } from '../../twin/processes.js';
import { lastLines } from '../../twin/server.js';
import type { RunnerContext } from '../runner.js';
import { quote, withoutFlags } from '../shell.js';
import { type Call, callsOfScript } from '../test-script.js';

export interface Scripted extends Pick<Call, 'prefix' | 'nodeFlags' | 'args'> {
  /** The script's name. */
  readonly name: string;
  /** Servers that the script starts before Playwright. */
  readonly companions: readonly string[];
}

const scriptNames = ['test', 'test:e2e', 'test-e2e', 'e2e', 'test:integration', 'test:playwright'];
/** How a run is shown, recorded or cut short is for waylay to say. */
const notForTrials = {
  bare: /^(?:--(?:ui|headed|debug|quiet|update-snapshots|only-changed|last-failed)|-[xu])$/,
  valued: /^--(?:reporter|trace|output|shard|max-failures|global-timeout|repeat-each|ui-\w+)$/,
};
const ofShell = /^(?:_|PWD|OLDPWD|SHLVL)$/;

const unquoted = (word: string): string => word.replace(/"([^"]*)"|'([^']*)'/g, '$1$2');

export function scriptedIn(dir: string): Scripted | undefined {
  for (const name of scriptNames) {
    const call = callsOfScript(dir, name).find(({ runner, args }) => runner === 'playwright' && args[0] === 'test');
    const args = withoutFlags(call?.args.slice(1) ?? [], notForTrials);
    // What the shell would work out cannot be read off.
    if (!call || /[$`]/.test(args.join(' '))) continue;
    const { prefix, nodeFlags, after } = call;
    return { name, prefix, nodeFlags, args: args.map(unquoted), companions: after.flatMap(companionIn) };
  }
  return undefined;
}

/** pm2 would keep the server in a daemon of the user's, so the twin runs the command itself. */
function companionIn(words: readonly string[]): string[] {
  const [program, verb, target = ''] = words[0] === 'npx' ? words.slice(1) : words;
  return program === 'pm2' && verb === 'start' && target.includes(' ') ? [unquoted(target)] : [];
}

/** The variables that the script sets. Only running its prefix can tell, since that may be `dotenv` or hold `$PORT`. */
export async function environmentOf(
  scripted: Scripted | undefined,
  { dir, scratch, processes }: RunnerContext,
): Promise<NodeJS.ProcessEnv> {
  if (!scripted || scripted.prefix.length + scripted.nodeFlags.length === 0) return {};
  // A file, since `dotenv` would take `node -e` for a flag of its own.
  const [writer, file] = [join(scratch, 'environment.cjs'), join(scratch, 'environment.json')];
  writeFileSync(writer, "require('node:fs').writeFileSync(process.argv[2], JSON.stringify(process.env));");
  const words = [...scripted.prefix, quote(process.execPath), ...scripted.nodeFlags, quote(writer), quote(file)];
  const shell = processes.start({ command: words.join(' '), cwd: dir });
  const exit = await shell.exited;
  await shell.stop();
  if (exit.code !== 0) {
    throw new WaylayError(
      `What the "${scripted.name}" script puts before Playwright ${describeExit(exit)}.\n${lastLines(shell.tail())}`,
      'Make that script work first, or give Playwright\'s arguments as "args" in waylay.config.',
    );
  }
  const all: NodeJS.ProcessEnv = JSON.parse(readFileSync(file, 'utf8'));
  const added = Object.entries(all).filter(([name, value]) => shell.env[name] !== value && !ofShell.test(name));
  return Object.fromEntries(added);
}
