// Reads how the project's own test script calls Playwright, so that waylay runs the same journeys in the same setting.
import { readManifest } from '../../twin/scripts.js';
import { commandsIn, withoutFlags } from '../shell.js';

export interface Scripted {
  /** The script's name. */
  readonly name?: string;
  readonly args: readonly string[];
  readonly env: NodeJS.ProcessEnv;
  /** Servers that the script starts before Playwright. */
  readonly companions: readonly string[];
}

const scriptNames = ['test', 'test:e2e', 'test-e2e', 'e2e', 'test:integration', 'test:playwright'];
/** How a run is shown, recorded or cut short is for waylay to say. */
const notForTrials = {
  bare: /^(?:--(?:ui|headed|debug|quiet|update-snapshots|only-changed|last-failed)|-[xu])$/,
  valued: /^--(?:reporter|trace|output|shard|max-failures|global-timeout|repeat-each|ui-\w+)$/,
};

const unquoted = (word: string): string => word.replace(/"([^"]*)"|'([^']*)'/g, '$1$2');

export function scriptedIn(dir: string): Scripted {
  const { scripts = {} } = readManifest(dir);
  for (const name of scriptNames) {
    const commands = commandsIn(scripts[name] ?? '');
    const index = commands.findIndex((words) => callAt(words) >= 0);
    // What the shell would work out, or run in another folder, cannot be read off.
    if (index < 0 || commands.some(([word]) => word === 'cd') || /[$`]/.test(String(commands[index]))) continue;
    const words = commands[index] as string[];
    const assignments = words.slice(0, callAt(words)).filter((word) => /^[A-Za-z_]\w*=/.test(word));
    return {
      name,
      args: withoutFlags(words.slice(callAt(words) + 2), notForTrials).map(unquoted),
      env: Object.fromEntries(assignments.map((word) => unquoted(word).split(/=(.*)/s, 2))),
      companions: commands.slice(0, index).flatMap(companionIn),
    };
  }
  return { args: [], env: {}, companions: [] };
}

function callAt(words: readonly string[]): number {
  return words.findIndex((word, index) => word === 'playwright' && words[index + 1] === 'test');
}

/** pm2 would keep the server in a daemon of the user's, so the twin runs the command itself. */
function companionIn(words: readonly string[]): string[] {
  const [program, verb, target = ''] = words[0] === 'npx' ? words.slice(1) : words;
  return program === 'pm2' && verb === 'start' && target.includes(' ') ? [unquoted(target)] : [];
}
