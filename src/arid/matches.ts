// Counts the lines of the project on which each rule matches.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { findCandidates } from '../candidates/candidates.js';
import type { Mutant, Suppression } from '../model/mutant.js';
import type { SkippedFile } from '../project/change.js';
import { readWholeProject } from '../project/changes.js';
import type { Project } from '../project/project.js';
import { Lines } from '../syntax/code/lines.js';
import { type ParsedSource, parseSource, UnreadableSource } from '../syntax/parse.js';
import type { Rules } from './index.js';

export interface JudgedCandidate {
  readonly mutant: Mutant;
  readonly suppression: Suppression | undefined;
}

export interface Matches {
  /** By rule id. A line counts for a rule that takes any candidate from it. */
  readonly lines: ReadonlyMap<string, number>;
  readonly unreadable: readonly SkippedFile[];
}

export async function countMatches(project: Project, rules: Rules): Promise<Matches> {
  const change = await readWholeProject(project);
  const lines = new Map<string, number>();
  const unreadable = change.skipped.filter(({ kind }) => kind === 'unreadable');
  for (const file of change.files) {
    try {
      const parsed = parseFile(project, file.path);
      const judged = judgeCandidates(rules, parsed, new Lines(parsed.source).fromGit(file.lines));
      for (const rule of new Set(judged.flatMap(({ suppression }) => suppression?.rule ?? []))) {
        const taken = judged.filter(({ suppression }) => suppression?.rule === rule);
        lines.set(rule, (lines.get(rule) ?? 0) + new Set(taken.map(({ mutant }) => mutant.location.start.line)).size);
      }
    } catch (error) {
      if (!(error instanceof UnreadableSource)) throw error;
      unreadable.push({ path: file.path, kind: 'unreadable', reason: error.message });
    }
  }
  return { lines, unreadable };
}

export function parseFile(project: Project, path: string): ParsedSource {
  return parseSource(path, readFileSync(join(project.dir, path), 'utf8'));
}

export function judgeCandidates(rules: Rules, parsed: ParsedSource, lines: readonly number[]): JudgedCandidate[] {
  const candidates = findCandidates(parsed, lines);
  const { suppression } = rules.inFile(parsed);
  return candidates.map(({ mutant, focus }) => ({ mutant, suppression: suppression({ ...mutant, range: focus }) }));
}
