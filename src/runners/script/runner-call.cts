// Tells whether a program with its arguments is a call of a runner. The outline and the stand-in must agree on that.

export type ScriptedRunner =
  'playwright' | 'webdriverio' | 'cypress' | 'vitest' | 'jest' | 'mocha' | 'ava' | 'cucumber' | 'node';

/** What the stand-in reports, as it was called. */
export interface ReportedCall {
  readonly runner: ScriptedRunner;
  /** The runner's own file. */
  readonly program: string;
  readonly cwd: string;
  readonly nodeFlags: readonly string[];
  readonly args: readonly string[];
  readonly env: NodeJS.ProcessEnv;
}

/** Node's flags whose value may be the next word, as patterns of the shell's `case`. */
export const valuedNodeFlags = `-r -C --require --import --loader --experimental-loader --conditions --env-file
  --env-file-if-exists --disable-warning --watch-path --test-*-pattern --test-timeout --test-reporter
  --test-reporter-destination --test-concurrency --test-shard --test-global-setup --*test-isolation
  --test-coverage-*`.split(/\s+/);

export const valuedNodeFlag = new RegExp(`^(?:${valuedNodeFlags.join('|').replaceAll('*', '[\\w-]*')})$`);

/** Where the file that Node runs stands among its arguments, or -1. */
export function indexOfNodeScript(args: readonly string[]): number {
  return args.findIndex((word, index) => !word.startsWith('-') && !valuedNodeFlag.test(args[index - 1] ?? ''));
}

export function isNodeTest(args: readonly string[]): boolean {
  const script = indexOfNodeScript(args);
  return args.slice(0, script < 0 ? undefined : script).includes('--test');
}

/** `program` is a bare name, or a path into `node_modules`. */
export function runnerCalledBy(program: string, args: readonly string[]): ScriptedRunner | undefined {
  const name = program.includes('/') ? program.match(/(?:^|\/)node_modules(\/.+)/)?.[1] : `/${program}`;
  if (!name || args.some((arg) => /^--(?:version|help|clearCache|showConfig|listTests|list)$/.test(arg))) return;
  if (/\/(?:playwright|(?:playwright|@playwright\/test)\/cli\.js)$/.test(name))
    return args[0] === 'test' ? 'playwright' : undefined;
  if (/\/wdio(?:\.js)?$/.test(name)) return /^(?:config|install|repl)$/.test(args[0] ?? '') ? undefined : 'webdriverio';
  if (name.endsWith('/cypress')) return args[0] === 'run' && !args.includes('--component') ? 'cypress' : undefined;
  if (/\/vitest(?:\.mjs)?$/.test(name)) return /^(?:bench|list|typecheck)$/.test(args[0] ?? '') ? undefined : 'vitest';
  if (/\/jest(?:\.js)?$/.test(name)) return 'jest';
  if (/\/_?mocha(?:\.js)?$/.test(name)) return 'mocha';
  if (/\/ava(?:\/entrypoints\/cli\.m?js)?$/.test(name))
    return /^(?:debug|reset-cache)$/.test(args[0] ?? '') ? undefined : 'ava';
  if (/\/cucumber(?:-js|\.js)$/.test(name)) return 'cucumber';
  if (/\/tsx(?:\/dist\/cli\.mjs)?$/.test(name) && isNodeTest(args)) return 'node';
}
