// Finds how a project's own scripts call a runner: with which environment, Node flags and arguments.
import { readManifest } from '../twin/scripts.js';
import { commandsIn } from './shell.js';

export type ScriptedRunner = 'vitest' | 'jest' | 'mocha' | 'node';

/** All its words are as the shell would read them, quotes included. */
export interface Call {
  readonly runner: ScriptedRunner | 'playwright';
  /** Assignments, and programs such as `dotenv` that set the environment and then run the rest. */
  readonly prefix: readonly string[];
  readonly nodeFlags: readonly string[];
  readonly args: readonly string[];
  /** The commands that come before it. */
  readonly after: readonly (readonly string[])[];
}

export interface Invocation extends Pick<Call, 'prefix' | 'nodeFlags' | 'args'> {
  readonly runner: ScriptedRunner;
  readonly script?: string;
}

type Scripts = Readonly<Record<string, string>>;

const programs: readonly (readonly [Call['runner'], RegExp])[] = [
  ['playwright', /(?:^|\/)playwright(?:(?:\/test)?\/cli\.js)?$/],
  ['vitest', /(?:^|\/)vitest(?:\.mjs)?$/],
  ['jest', /(?:^|\/)jest(?:\.js)?$/],
  ['mocha', /(?:^|\/)_?mocha(?:\.js)?$/],
];
const assignment = /^[A-Za-z_]\w*=/;
const setsEnvironment = /^(?:env|dotenv|dotenvx|env-cmd)$/;
/** These add nothing that a trial needs. */
const passesThrough = /^(?:cross-env|xvfb-run|npx|bunx|npm|pnpm|yarn|nyc|c8|node|tsx)$/;
const maxDepth = 5;

/** Scripts for journeys come first, then `test`, then its kin. */
function rankOf(name: string): number | undefined {
  if (/watch|debug|dev|update|bench|open|:ui$|^(?:pre|post)/.test(name)) return undefined;
  const rank = [/^(?:test[:-])?e2e$/, /^test[:-](?:integration|acceptance|api)$/, /^test$/, /^tests?\b|^e2e\b/];
  const index = rank.findIndex((pattern) => pattern.test(name));
  return index < 0 ? undefined : index;
}

/** The likeliest to run the project's journeys comes first. */
export function invocationsIn(dir: string): Invocation[] {
  const { scripts = {} } = readManifest(dir);
  return Object.keys(scripts)
    .filter((name) => rankOf(name) !== undefined)
    .sort((a, b) => Number(rankOf(a)) - Number(rankOf(b)))
    .flatMap((script) =>
      read(scripts[script] ?? '', scripts, 0).flatMap(({ runner, prefix, nodeFlags, args }) =>
        runner === 'playwright' ? [] : { runner, script, prefix, nodeFlags, args },
      ),
    );
}

export function callsOfScript(dir: string, name: string): Call[] {
  const { scripts = {} } = readManifest(dir);
  return read(scripts[name] ?? '', scripts, 0);
}

/** Every call that is made by the likeliest script to call this runner. */
export function callsBeside(dir: string, runner: string): Invocation[] {
  const all = invocationsIn(dir);
  const script = all.find((call) => call.runner === runner)?.script;
  return all.filter((call) => call.script === script);
}

function read(script: string, scripts: Scripts, depth: number): Call[] {
  const commands = depth > maxDepth ? [] : commandsIn(script);
  const exported: string[] = [];
  const found: Call[] = [];
  for (const [index, words] of commands.entries()) {
    if (words[0] === 'cd') break;
    if (words[0] === 'export') exported.push(...words.slice(1).filter((word) => assignment.test(word)));
    else {
      const calls = readCommand([...exported, ...words], scripts, depth);
      found.push(...calls.map((call) => ({ ...call, after: [...commands.slice(0, index), ...call.after] })));
    }
  }
  return found;
}

function readCommand(words: readonly string[], scripts: Scripts, depth: number): Call[] {
  const prefix: string[] = [];
  let nodeFlags: string[] = [];
  let wrapper: string | undefined;
  for (const [index, word] of words.entries()) {
    const rest = words.slice(index + 1);
    const called = /^(?:npm|pnpm|yarn)$/.test(wrapper ?? '') && Object.hasOwn(scripts, word) && scripts[word];
    if (called) {
      const inner = read([called, ...rest.filter((arg) => arg !== '--')].join(' '), scripts, depth + 1);
      return inner.map((found) => ({ ...found, prefix: [...prefix, ...found.prefix] }));
    }
    const runner = programs.find(([, pattern]) => pattern.test(word))?.[0];
    if (runner)
      return /^(?:bench|list|typecheck)$/.test(rest[0] ?? '')
        ? []
        : [{ runner, prefix, nodeFlags, args: rest, after: [] }];
    if (word === 'tsx' && wrapper !== 'node') nodeFlags = ['--import', 'tsx'];
    const isNode = word === 'node' || (word === 'tsx' && wrapper !== 'node');
    if (isNode && rest.includes('--test'))
      return [{ runner: 'node', prefix, nodeFlags: [], args: [...nodeFlags, ...rest], after: [] }];

    if (isNode || setsEnvironment.test(word) || (passesThrough.test(word) && word !== 'tsx')) wrapper = word;
    if (wrapper === undefined && !assignment.test(word)) return [];
    if (assignment.test(word) || setsEnvironment.test(wrapper ?? '')) prefix.push(word);
    else if (wrapper === 'node' && !isNode) nodeFlags.push(word);
  }
  return [];
}
