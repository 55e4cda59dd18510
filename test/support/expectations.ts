// Reads the `// expect: VERDICT` comments that end the changed lines of a fixture. In markup, `<!--` opens them.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import glob from 'fast-glob';
import type { Report } from '../../src/model/report.js';

const comment = /(?:\/\/|<!--) expect: ([a-z-]+)/;

export const hasExpectation = (line: string): boolean => comment.test(line);

export function sourceFiles(project: string): string[] {
  return glob
    .sync('**/*.{js,cjs,mjs,jsx,ts,tsx,vue,svelte,astro}', { cwd: project, ignore: ['**/node_modules', '**/dist'] })
    .sort();
}

/** The kind of verdict that each changed line should get, by `file:line`. */
export function expectedVerdicts(project: string): Record<string, string> {
  return Object.fromEntries(
    sourceFiles(project).flatMap((file) =>
      readFileSync(join(project, file), 'utf8')
        .split('\n')
        .flatMap((text, index) => {
          const kind = text.match(comment)?.[1];
          return kind ? [[`${file}:${index + 1}`, kind]] : [];
        }),
    ),
  );
}

/** The kind of verdict that each mutant got, in the shape of `expectedVerdicts`. */
export function reportedVerdicts(report: Report): Record<string, string> {
  return Object.fromEntries(
    report.files.flatMap(({ path, mutants }) =>
      mutants.map(({ location, verdict }) => [`${path}:${location.start.line}`, verdict.kind]),
    ),
  );
}
