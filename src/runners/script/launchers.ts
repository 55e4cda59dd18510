// The scripts that a package manager or a task runner may start. Too many is harmless: each is cut after its last call.
import { existsSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { parse as parseJsonc } from 'jsonc-parser';
import picomatch from 'picomatch';
import { readTextFile } from '../../base/files.js';
import { readManifest } from '../../project/package-json.js';
import { foldersAbove } from '../../project/paths.js';
import { workspaceMembers } from '../../project/workspaces.js';
import type { Reader } from './commands.js';
import { runnersIn, type Step } from './step.js';

type StepOf = (words: readonly string[], reader: Reader) => Step;

export function launcherStep(words: readonly string[], reader: Reader, stepOf: StepOf): Step | undefined {
  const [program = ''] = words;
  if (/^(?:npm|pnpm|yarn|bun)$/.test(program) || (program === 'node' && words[1] === '--run'))
    return packageManagerStep(words, reader, stepOf);
  if (/^(?:turbo|nx|lerna)$/.test(program)) return taskRunnerStep(words, reader);
  if (/^(?:run-[sp]|npm-run-all2?|conc(?:urrently)?)$/.test(program)) {
    const runs = positional(words, /^(?:-[nc]|-p|--(?:names|prefix.*|success|max-parallel)|-s)$/, program[0] === 'c');
    const concurrent = /^conc|^run-p/.test(program) || words.some((word) => /^(?:-p|--parallel)$/.test(word));
    return {
      kind: 'neutral',
      words,
      parallel: concurrent,
      concurrent,
      runs: runs.flatMap((arg) => named(arg, reader)),
    };
  }
  if (/^(?:start-server-and-test|start-test|server-test)$/.test(program)) {
    const args = positional(words, /^--expect$/);
    const addresses = args.flatMap((arg) => [...arg.matchAll(/(?:^|\||^(?:http[\w-]*:\/\/)?[\w.]*:)(\d+)(?=$|[/|])/g)]);
    const ports = addresses.map(([, port]) => Number(port));
    // Of two arguments, the one that is left out is the test, or the start if the address comes first.
    const namesTest = args.length > 2 || (args.length === 2 && /^(?::?\d|http)/.test(args[0] as string));
    return { kind: 'other', words, ports, runs: named(namesTest ? (args.at(-1) as string) : 'test', reader) };
  }
}

/** The arguments that are neither flags nor their values, up to `--`. */
function positional(words: readonly string[], valued: RegExp, hasValues = true): string[] {
  const own = words.slice(1, words.includes('--') ? words.indexOf('--') : undefined);
  return own.filter((word, index) => word[0] !== '-' && !(hasValues && valued.test(own[index - 1] ?? '')));
}

function valuesOf(words: readonly string[], flag: RegExp): string[] {
  const split = words.flatMap((word) => (word[0] === '-' ? word.split(/=(.*)/s, 2) : word));
  return split.filter((_, index) => flag.test(split[index - 1] ?? ''));
}

/** The scripts that a name or a pattern such as `test:*` stands for. Failing that, it is a command. */
function named(arg: string, reader: Reader): Step[][] {
  const [pattern = '', ...args] = arg.replace(/^(?:npm|pnpm|yarn):/, '').split(' ');
  const matches = (name: string): boolean =>
    pattern !== '' && picomatch.isMatch(name.replaceAll(':', '/'), pattern.replaceAll(':', '/'));
  const names = Object.keys(readManifest(reader.dir).scripts ?? {}).filter(matches);
  const scripts = names.map((name) => reader.script(reader.dir, name, args));
  return scripts.some((steps) => steps.length > 0) ? scripts : [reader.text(arg)];
}

/** The workspace's packages that the selectors name. One that waylay cannot read stands for them all. */
function membersOf(dir: string, selectors: readonly string[]): string[] {
  const roots = foldersAbove(join(dir, 'package.json'), '/');
  const members = roots.map((root) => workspaceMembers(root)).find(({ length }) => length > 0) ?? [];
  const chosen = selectors.map((selector) =>
    members.filter(
      ([name, folder]) =>
        [name, basename(name)].some((one) => selector && picomatch.isMatch(one, selector, { nonegate: true })) ||
        [folder, dirname(folder)].includes(resolve(dir, selector.replace(/\/\*+$/, ''))),
    ),
  );
  const isClear = chosen.length > 0 && chosen.every(({ length }) => length > 0);
  return [...new Set((isClear ? chosen.flat() : members).map(([, folder]) => folder))];
}

function packageManagerStep(words: readonly string[], reader: Reader, stepOf: StepOf): Step {
  const [program] = words;
  const selector = program === 'npm' ? /^(?:-w|--workspace)$/ : /^(?:-F|--filter|--include|--from)$/;
  const folder = /^(?:--prefix|-C|--dir|--cwd)$/;
  const valued = new RegExp(`${selector.source}|${folder.source}|^--(?:exclude|jobs|workspace-concurrency)$`);
  const args = positional(words, valued);
  const [first, second] = args;
  const skipped = first === 'workspace' || second === 'foreach' ? 2 : first === 'workspaces' ? 1 : 0;
  const [verb = '', ...rest] = args.slice(skipped);
  const name = /^run(?:-script)?$/.test(verb) ? (rest[0] ?? '') : /^(?:t|tst)$/.test(verb) ? 'test' : verb;
  const at = words.indexOf(name, 1);
  // npm takes its own flags from anywhere before `--`. The others hand on all that follows the script's name.
  const dashes = words.includes('--') ? words.indexOf('--') : words.length;
  const flags = words.slice(0, program === 'npm' ? dashes : at);
  const handedOn = words.slice(flags.length + 1).filter((word, index) => index > 0 || word !== '--');

  const dir = resolve(reader.dir, valuesOf(flags, folder)[0] ?? '');
  const selectors = first === 'workspace' ? [second ?? ''] : valuesOf(flags, selector);
  const isWide =
    skipped > 0 || selectors.length > 0 || flags.some((flag) => /^(?:--workspaces|--?ws|-r|--recursive)$/.test(flag));
  const runs = (isWide ? membersOf(dir, selectors) : [dir]).map((member): Step[] => {
    if (/^(?:exec|x|dlx)$/.test(verb)) return [stepOf(['npx', ...words.slice(at + 1)], reader.at(member))];
    if (readManifest(member).scripts?.[name] !== undefined && !(program === 'bun' && verb === 'test'))
      return reader.script(member, name, handedOn);
    return program === 'npm' || (isWide && first !== 'workspace')
      ? []
      : [stepOf([name, ...handedOn], reader.at(member))];
  });
  const kind = runs.flat().length > 0 ? 'neutral' : 'other';
  return { kind, words, runs, parallel: runs.length > 1 && program !== 'npm' };
}

/** A task runner first runs what its tasks depend on. Where waylay cannot read what that is, it is taken for a build. */
function taskRunnerStep(words: readonly string[], reader: Reader): Step {
  const selector = /^(?:-F|--filter|--scope|-p|--projects)$/;
  const args = [...valuesOf(words, /^--targets?$/), ...positional(words, selector)].flatMap((arg) => arg.split(','));
  // Nx names one package as `nx test web` or `nx run web:test`, and Turborepo as `web#test`.
  const split = args.flatMap((arg) => (words[0] === 'nx' ? [arg, ...arg.split(':')] : arg.split('#')));
  const all = membersOf(reader.dir, []);
  const packages = split.filter((arg) => membersOf(reader.dir, [arg]).length < all.length);
  const members = membersOf(reader.dir, [...valuesOf(words, selector), ...packages]);
  const runs = [...new Set(split)].flatMap((task) => members.map((member) => reader.script(member, task, [])));
  const needed = words[0] === 'turbo' ? turboDependencies(reader.dir, split) : undefined;
  const before = needed?.flatMap((task) => all.map((member) => reader.script(member, task, []))) ?? [
    [{ kind: 'build', words }],
  ];
  const builds: Step[][] = runnersIn(runs.flat()).length > 0 ? before : [];
  return { kind: runs.flat().length > 0 ? 'neutral' : 'other', words, parallel: true, runs: [...builds, ...runs] };
}

/** The other tasks that Turborepo runs first, earliest first. */
function turboDependencies(dir: string, tasks: readonly string[]): string[] | undefined {
  const file = join(dir, 'turbo.json');
  if (!existsSync(file)) return undefined;
  const { tasks: current, pipeline } = parseJsonc(readTextFile(file)) ?? {};
  const declared = Object.entries<{ dependsOn?: string[] } | null>(current ?? pipeline ?? {});
  const nameOf = (task: string): string => task.replace(/^\^|^.*#/, '');
  const found = new Set(tasks);
  for (const task of found)
    for (const [key, value] of declared)
      if (nameOf(key) === task) for (const needed of value?.dependsOn ?? []) found.add(nameOf(needed));
  return [...found].filter((task) => !tasks.includes(task)).reverse();
}
