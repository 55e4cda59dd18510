// Reads the arguments of `node --test`: the files that it would run, and the flags that each would get.
import { readFileSync, statSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import glob from 'fast-glob';
import { withoutFlags } from '../shell.js';

const takesValue =
  /^(?:-r|-C|--(?:require|import|loader|experimental-loader|conditions|env-file(?:-if-exists)?|disable-warning|test-(?:name-pattern|skip-pattern|timeout|reporter(?:-destination)?|concurrency|shard|global-setup|rerun-failures|isolation|coverage-\w+)|experimental-test-isolation|watch-path))$/;
const notForTrials = {
  bare: /^--(?:test|watch|experimental-test-coverage|test-update-snapshots)$/,
  valued:
    /^--(?:watch-path|(?:experimental-)?test-(?:reporter.*|concurrency|shard|global-setup|rerun-failures|isolation|coverage-.*))$/,
};

export interface NodeArguments {
  readonly flags: readonly string[];
  readonly paths: readonly string[];
  /** The values of a flag, whether or not the files get it. */
  values(name: RegExp): string[];
}

export function readArguments(args: readonly string[]): NodeArguments {
  const isFlag = (word: string, index: number): boolean =>
    word.startsWith('-') || takesValue.test(args[index - 1] ?? '');
  const words = args.flatMap((word) => (word.startsWith('--') ? word.split(/=(.*)/s, 2) : word));
  return {
    flags: withoutFlags(args.filter(isFlag), notForTrials),
    paths: args.filter((word, index) => !isFlag(word, index)),
    values: (name) => words.filter((_, index) => name.test(words[index - 1] ?? '')),
  };
}

function search(dir: string, folder: string, extensions: string): string[] {
  const names = basename(folder) === 'test' && folder !== dir ? ['*'] : ['*[._-]test', 'test-*', 'test', 'test/**/*'];
  return match(
    folder,
    names.map((name) => `**/${name}.${extensions}`),
  );
}

function match(cwd: string, patterns: string[]): string[] {
  return glob.sync(patterns, { cwd, absolute: true, ignore: ['**/node_modules/**'] });
}

/** Absolute and sorted. */
export function findTestFiles(dir: string, { paths, flags }: Pick<NodeArguments, 'paths' | 'flags'>): string[] {
  const typed =
    Reflect.get(process.features, 'typescript') || flags.some((flag) => /(?:strip|transform)-types/.test(flag));
  // From Node 21 on, tsx adds TypeScript files to the search.
  const compiled = flags.includes('tsx') && !process.versions.node.startsWith('20.');
  const extensions = typed || compiled ? '{js,cjs,mjs,ts,cts,mts}' : '{js,cjs,mjs}';
  const files = (paths.length > 0 ? paths : ['.']).flatMap((given) => {
    const path = resolve(dir, given);
    const stats = statSync(path, { throwIfNoEntry: false });
    return stats?.isDirectory() ? search(dir, path, extensions) : stats ? path : match(dir, [given]);
  });
  return [...new Set(files)].sort();
}

const filesToSample = 20;

export function usesNodeTest(dir: string): boolean {
  const patterns = ['*.test.{js,cjs,mjs}', 'test/*.{js,cjs,mjs}'];
  const sample = glob.sync(patterns, { cwd: dir, suppressErrors: true }).slice(0, filesToSample);
  return sample.some((file) => /['"]node:test['"]/.test(readFileSync(join(dir, file), 'utf8')));
}
