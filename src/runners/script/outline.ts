// Reads a package's script, and the scripts, shell files and functions that it runs, into steps.
import { join, resolve } from 'node:path';
import { type Command, parse, type SyntaxNode } from 'unbash';
import { WaylayError } from '../../base/errors.js';
import { readManifest } from '../../project/package-json.js';
import { isBuildName } from '../../twin/split-build.js';
import { quote } from '../shell.js';
import { type Reader, stepOf } from './commands.js';
import { runnersIn, type Span, type Step, type StepKind, withOthersAs } from './step.js';

const maxDepth = 12;
const maxCommands = 20_000;
const checkName = /^(?:tests?:)?(?:lint|format|fmt|prettier|type-?check|types)(?::|$)/;

/** What is known while one text is read. */
interface Scope {
  dir: string;
  readonly source?: Pick<Span, 'file' | 'script'>;
  /** What `"$@"` stands for. */
  readonly args: readonly string[];
  readonly functions: Map<string, { body: SyntaxNode; source: Scope['source'] }>;
  /** The scripts and functions that are being read, outermost first. */
  readonly within: readonly string[];
  readonly count: { commands: number };
}

export function outlineOf(dir: string, script: string): Step[] {
  return readerIn({ dir, args: [], functions: new Map(), within: [], count: { commands: 0 } }).script(dir, script, []);
}

function readerIn(outer: Scope): Reader {
  function read(text: string, inner: Partial<Scope>, name = text): Step[] {
    if (outer.within.includes(name)) return [];
    const fresh = { source: undefined, args: [], functions: new Map(), within: [...outer.within, name] };
    return stepsOf(parse(text), { ...outer, ...fresh, ...inner });
  }
  return {
    dir: outer.dir,
    at: (dir) => readerIn({ ...outer, dir }),
    text: (text) => read(text, {}),
    file: (file, text, args, sourced) =>
      read(text, { source: { file }, args, ...(sourced && { functions: outer.functions }) }, file),
    script(dir, name, args) {
      const { scripts = {} } = readManifest(dir);
      const file = join(dir, 'package.json');
      const steps = (scripts[name] === undefined ? [] : [`pre${name}`, name, `post${name}`]).flatMap((script) => {
        const text = [scripts[script] ?? '', ...(script === name ? args.map(quote) : [])].join(' ');
        return read(text, { dir, source: { file, script } }, `${file} ${script}`);
      });
      if (runnersIn(steps).length > 0) return steps;
      if (checkName.test(name)) return withOthersAs('skipped', steps);
      return isBuildName(name) ? withOthersAs('build', steps) : steps;
    },
  };
}

function stepsOf(node: SyntaxNode | undefined, scope: Scope): Step[] {
  const all = (nodes: readonly (SyntaxNode | undefined)[]): Step[] => nodes.flatMap((one) => stepsOf(one, scope));
  const choice = (runs: Step[][]): Step[] => [{ kind: 'choice', words: [], runs, sameShell: true }];
  // Twice, so that the end of the body is seen to come before a call as well as after one.
  const loop = (body: SyntaxNode[]): Step[] => [
    { kind: 'loop', words: [], runs: [all([...body, ...body])], sameShell: true },
  ];
  switch (node?.type) {
    case 'Script':
    case 'CompoundList':
    case 'Pipeline':
    case 'AndOr':
      return all(node.commands);
    case 'Statement':
    case 'Redirected':
      return stepsOf(node.command, scope);
    case 'BraceGroup':
      return stepsOf(node.body, scope);
    case 'Subshell':
      return stepsOf(node.body, { ...scope });
    case 'If': {
      const clauses = all([node, ...node.elif].map(({ clause }) => clause));
      const bodies = [node.then, ...node.elif.map(({ then }) => then), node.else];
      return [...clauses, ...choice(bodies.map((body) => stepsOf(body, scope)))];
    }
    case 'Case':
      return choice(node.items.map(({ body }) => stepsOf(body, scope)));
    case 'For':
      return node.wordlist?.every(({ text }) => !/[$`*?[{]/.test(text))
        ? all(node.wordlist.map(() => node.body))
        : loop([node.body]);
    case 'ArithmeticFor':
      return loop([node.body]);
    case 'While':
      return loop([node.clause, node.body]);
    case 'Function':
      scope.functions.set(node.name.value, { body: node.body, source: scope.source });
      return [];
    case 'Command':
      return [commandStep(node, scope)];
    default:
      return [];
  }
}

function commandStep(command: Command, scope: Scope): Step {
  if (++scope.count.commands > maxCommands || scope.within.length > maxDepth) {
    throw new WaylayError(
      `The test script runs more than ${maxCommands} commands, or nests them more than ${maxDepth} deep.`,
      'Name a simpler one as "script" in waylay.config, or set that to false.',
    );
  }
  const words = [command.name ?? [], command.args].flat().flatMap((word) => {
    if (/^"?\$\{?[@*]\}?"?$/.test(word.text)) return scope.args;
    return word.type === 'Word' ? word.value : word.text;
  });
  const [name = '', ...args] = words;
  // A here-document lies outside its command, so only the command's name can be replaced.
  const { pos: start, end } = command.redirects.some(({ type }) => type === 'HereDoc')
    ? (command.name ?? command)
    : command;
  const span = scope.source && { ...scope.source, start, end };
  const defined = scope.within.includes(name) ? undefined : scope.functions.get(name);
  if (defined) {
    const inner = { ...scope, source: defined.source, args, within: [...scope.within, name] };
    return { kind: 'neutral', words, span, runs: [stepsOf(defined.body, inner)], sameShell: true };
  }
  if (/^(?:cd|pushd)$/.test(name) && args[0] && !/[$`~]|^-/.test(args[0])) scope.dir = resolve(scope.dir, args[0]);
  const step = withoutWrappers(stepOf(words, readerIn(scope)));
  const assignments = command.prefix.flatMap((part) => (part.type === 'Assignment' ? part.text : []));
  const own = { words, span, setsVariables: assignments.length > 0 };
  const kind =
    step.kind === 'neutral' || step.runner || step.kind === 'build' ? sideEffectOf(command, step) : undefined;
  return kind ? { ...own, kind, runs: [[step]] } : { ...step, ...own };
}

const readsOnly =
  /^(?:cat|e?grep|sed|awk|cut|tr|xargs|pwd|cd|dirname|basename|realpath|readlink|git|date|uname|id|echo|printf|which|command|ls|find|nproc|jq)$/;

/** What the shell does round a command: `echo DB=test > .env` makes a file, and `DB=$(mktemp)` a value for one run. */
function sideEffectOf({ prefix, args, redirects }: Command, step: Step): StepKind | undefined {
  const text = [...prefix, ...args].map((part) => ('text' in part ? part.text : '')).join(' ');
  if ([...text.matchAll(/(?:\$\(|`)\s*([\w./][^\s)`]*)/g)].some(([, program = '']) => !readsOnly.test(program)))
    return 'other';
  // The output of tests and of scripts is a log.
  if (step.runner || step.runs || step.kind === 'build') return undefined;
  const written = redirects
    .flatMap((one) => (one.type === 'Redirect' && /^&?>[>|]?$/.test(one.operator) ? (one.target?.value ?? []) : []))
    .filter((path) => !path.startsWith('/dev/'));
  if (written.length === 0) return undefined;
  return written.some((path) => /^[/~]|\$|\.\./.test(path)) ? 'other' : 'build';
}

/** `npx eslint` is a check, to be left out whole. A command that leads to a runner or to a script keeps its parts. */
function withoutWrappers(step: Step): Step {
  const [only, ...others] = step.runs?.flat() ?? [];
  if (step.kind !== 'neutral' || !only || others.length > 0 || only.span) return step;
  const inner = withoutWrappers(only);
  return inner.runs || inner.runner ? step : inner;
}
