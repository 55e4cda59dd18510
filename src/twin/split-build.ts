// Splits a server's command into its builds, which run once, and its start, which runs for each fresh twin.
import { parse, type Command as Simple, type SyntaxNode } from 'unbash';
import { type Command, scriptTexts } from './scripts.js';

const maxDepth = 5;
const compiler = /^(?:tsc|vue-tsc|esbuild|rollup|webpack|tsup|swc|babel)$/;
const packageManager = /^(?:npm|pnpm|yarn)$/;

export function isBuildName(word: string): boolean {
  return /(?:^|[:/])build(?:$|:|\.[cm]?[jt]s$)/.test(word);
}

/** As in `tsc`, `vite build`, `npm run build:web` and `node build.js`. `node build` and `serve build` run the output. */
export function isBuild(words: readonly string[]): boolean {
  const [program = '', ...args] = words[0] === 'npx' ? words.slice(1) : words;
  if (args.some((arg) => /^(?:serve|--watch|--serve.*)$/.test(arg))) return false;
  if (compiler.test(program) || `${program} ${args[0]}` === 'prisma generate') return true;
  const serves = /^(?:node|serve|http-server|sirv)$/.test(program);
  return [program, ...args].some((word) => isBuildName(word) && !(serves && !/\.[cm]?[jt]s$/.test(word)));
}

/** These compile as they serve, or straight from the sources. */
function compilesAsItServes(words: readonly string[]): boolean {
  const serves = /\b(?:dev|develop|ng serve|webpack serve|react-scripts start)\b|\b(?:vite|parcel)(?! preview)(?: |$)/;
  return serves.test(words.join(' '));
}

function wordsOf({ name, args }: Simple): string[] {
  return [name ?? [], args].flat().map((word) => (word.type === 'Word' ? word.value : word.text));
}

/** The parts of `a && b && c`. Anything else is one part. */
function chainOf(text: string): readonly SyntaxNode[] {
  const script = parse(text);
  const [only, ...more] = script.commands;
  if (!only || more.length > 0 || only.background || script.errors?.length) return [script];
  const { command } = only;
  return command.type === 'AndOr' && !command.operators.includes('||') ? command.commands : [command];
}

function simpleCommandsIn(node: SyntaxNode): Simple[] {
  if (node.type === 'Command') return [node];
  if ('commands' in node) return node.commands.flatMap(simpleCommandsIn);
  if ('command' in node) return simpleCommandsIn(node.command);
  return node.type === 'Subshell' || node.type === 'BraceGroup' ? simpleCommandsIn(node.body) : [];
}

/** The name in a bare `npm run NAME`. */
function scriptCalledBy(node: SyntaxNode | undefined): string | undefined {
  if (node?.type !== 'Command' || node.prefix.length + node.redirects.length > 0) return undefined;
  const [program = '', ...args] = wordsOf(node).filter((word) => !/^(?:-s|--silent)$/.test(word));
  const [name, ...more] = /^run(?:-script)?$/.test(args[0] ?? '') ? args.slice(1) : args;
  return packageManager.test(program) && more.length === 0 ? name : undefined;
}

/** A build counts only at the front, and only where the shell carries nothing from it to the next command. */
function leadingBuilds(chain: readonly SyntaxNode[]): number {
  const other = chain.findIndex(
    (node) => node.type !== 'Command' || !isBuild(wordsOf(node)) || wordsOf(node)[0] === 'cd',
  );
  return other < 0 ? chain.length : other;
}

export function splitBuild(whole: Command, depth = 0): { builds: Command[]; start: Command } {
  const chain = chainOf(whole.command);
  const count = Math.min(leadingBuilds(chain), chain.length - 1);
  const builds = chain.slice(0, count).map(({ pos, end }) => ({ ...whole, command: whole.command.slice(pos, end) }));
  const start = count > 0 ? { ...whole, command: whole.command.slice(chain[count]?.pos) } : whole;

  const name = depth < maxDepth && count === chain.length - 1 && scriptCalledBy(chain.at(-1));
  const before = (name && scriptTexts(start.cwd, name, start.env)) || [];
  const script = before.pop();
  const onlyBuilds = ({ command }: Command): boolean => leadingBuilds(chainOf(command)) === chainOf(command).length;
  if (!script || !before.every(onlyBuilds)) return { builds, start };
  const inner = splitBuild(script, depth + 1);
  return { builds: [...builds, ...before, ...inner.builds], start: inner.start };
}

/** Whether the command builds the app or does without a build, so that the `build` script has nothing to add. */
export function seesSources(whole: Command): boolean {
  const { builds, start } = splitBuild(whole);
  const name = scriptCalledBy(chainOf(start.command).at(-1));
  const commands = [whole, start, ...((name && scriptTexts(start.cwd, name)) || [])];
  const words = commands.flatMap(({ command }) => simpleCommandsIn(parse(command))).map(wordsOf);
  return builds.length > 0 || words.some((one) => isBuild(one) || compilesAsItServes(one));
}
