// Runs a small program, plain or instrumented, in a realm apart from the tests.
import { extname } from 'node:path';
import { inspect } from 'node:util';
import { compileFunction, createContext, runInContext } from 'node:vm';
import { transformSync } from 'esbuild';

export interface Run {
  /** Each value that the program passed to `log`, then the name of the error that ended it, if one did. */
  readonly output: string[];
  readonly hits: Set<number>;
  readonly differed: Set<number>;
}

/** JSX becomes plain arrays. */
export function compiled(path: string, code: string): string {
  const loader = extname(path).slice(1);
  if (loader !== 'ts' && loader !== 'tsx' && loader !== 'jsx') return code;
  return transformSync(code, { loader, jsxFactory: 'Array.of', jsxFragment: '"fragment"' }).code;
}

// An edit may turn a call into an assignment, which must not reach the next program.
const realm = createContext();
const builtIns: unknown[] = runInContext('[String, Math].map(Object.freeze)', realm);
let latest: { code: string; program: (...parameters: unknown[]) => void } | undefined;

/** `on` is the site whose mutant is on. */
export function run(code: string, on: number | 'none' | 'no probe' = 'no probe'): Run {
  const result: Run = { output: [], hits: new Set(), differed: new Set() };
  const log = (value: unknown): unknown => {
    result.output.push(inspect(value, { depth: 6, breakLength: Number.POSITIVE_INFINITY }));
    return value;
  };
  const probe = Object.assign((site: number) => result.hits.add(site) && site === on, {
    differs: (site: number) => void result.differed.add(site),
  });
  try {
    if (latest?.code !== code) {
      latest = {
        code,
        program: compileFunction(code, ['log', '__waylay', 'String', 'Math'], { parsingContext: realm }) as () => void,
      };
    }
    latest.program(log, on === 'no probe' ? undefined : probe, ...builtIns);
  } catch (error) {
    result.output.push(`threw ${(error as Error).name}`);
  }
  for (const leaked of Object.keys(realm)) runInContext(`delete ${leaked}`, realm);
  return result;
}
