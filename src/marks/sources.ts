// Reads the app's files for marking and learning: their candidates, and the text by which a marked line is recognised.
import { createHash } from 'node:crypto';
import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { Rules } from '../arid/index.js';
import { clip, linesOf } from '../base/text.js';
import { type Candidate, findCandidates } from '../candidates/candidates.js';
import type { Suppression } from '../model/mutant.js';
import type { Project } from '../project/project.js';
import { type ParsedSource, parseSource, UnreadableSource } from '../syntax/parse.js';

const maxCodeLength = 500;

/** Undefined if the file is gone, or does not parse. */
export function readSource(project: Pick<Project, 'dir'>, path: string): ParsedSource | undefined {
  const file = join(project.dir, path);
  try {
    return statSync(file).isFile() ? parseSource(path, readFileSync(file, 'utf8')) : undefined;
  } catch (error) {
    if (error instanceof UnreadableSource || (error as NodeJS.ErrnoException).syscall) return undefined;
    throw error;
  }
}

export function candidatesIn(parsed: ParsedSource): Candidate[] {
  return findCandidates(
    parsed,
    linesOf(parsed.source).map((_, index) => index + 1),
  );
}

export function suppressionsIn(rules: Rules, parsed: ParsedSource): (candidate: Candidate) => Suppression | undefined {
  const { suppression } = rules.inFile(parsed);
  return ({ mutant, focus }) => suppression({ ...mutant, range: focus });
}

export function lineOf({ mutant }: Pick<Candidate, 'mutant'>): number {
  return mutant.location.start.line;
}

/** Code as a mark keeps it: short, and the same in a checkout with CRLF. */
export function excerpt(code: string): string {
  return clip(code.replaceAll('\r\n', '\n').trim(), maxCodeLength);
}

/** A line without what formatters change. */
export function essenceOf(line: string): string {
  return excerpt(line).replace(/[\s,;'"]/g, '');
}

/** A hash of the nearest line with a word in it on either side of `line`. */
export function neighboursOf(lines: readonly string[], line: number): string {
  const hasWord = (text: string) => /\w/.test(text);
  const around = [lines.slice(0, line - 1).findLast(hasWord), lines.slice(line).find(hasWord)];
  return createHash('sha256')
    .update(around.map((text = '') => essenceOf(text)).join('\n'))
    .digest('hex')
    .slice(0, 8);
}
