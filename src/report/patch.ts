// A mutant as a patch that `git apply` accepts in the project's folder.
import { applyEdit } from '../plan/edit/apply.js';
import type { Mutant } from '../plan/mutant.js';
import { sharedEnds } from './diff.js';

const context = 3;

export function patchOf(source: string, mutant: Mutant): string {
  const mutated = applyEdit(source, mutant);
  const { head, removed, added, tail } = sharedEnds(gitLines(source), gitLines(mutated));
  const [above, below] = [head.slice(-context), tail.slice(0, context)];
  const span = (changed: string[]) => {
    const length = above.length + changed.length + below.length;
    return `${head.length - above.length + (length === 0 ? 0 : 1)},${length}`;
  };
  // Without a `diff --git` line, git takes the paths from the current folder and not from the top of the repository.
  return [
    `--- ${quoted(`a/${mutant.file}`)}\n`,
    `+++ ${quoted(`b/${mutant.file}`)}\n`,
    `@@ -${span(removed)} +${span(added)} @@\n`,
    signed(' ', above),
    signed('-', removed),
    signed('+', added),
    signed(' ', below),
  ].join('');
}

/** To git only a line feed ends a line. Each line keeps its own. */
function gitLines(text: string): string[] {
  return text.match(/[^\n]*\n|[^\n]+/g) ?? [];
}

function signed(sign: string, lines: string[]): string {
  return lines.map((line) => sign + (line.endsWith('\n') ? line : `${line}\n\\ No newline at end of file\n`)).join('');
}

function quoted(path: string): string {
  const octal = (found: string) => [...Buffer.from(found)].map((byte) => `\\${byte.toString(8).padStart(3, '0')}`);
  const escaped = path.replace(/[\p{Cc}"\\]/gu, (found) => octal(found).join(''));
  return escaped === path && !path.includes(' ') ? path : `"${escaped}"`;
}
