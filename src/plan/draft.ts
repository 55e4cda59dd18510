// Works out what each changed line of one file could have, before the project's build has its say.
import { bypass } from '../../operators/bypass.js';
import { operators } from '../../operators/index.js';
import type { CommentFilter } from '../arid/ignore-comments.js';
import type { Rules } from '../arid/index.js';
import { type Candidate, findCandidates } from '../candidates/candidates.js';
import type { Marks } from '../marks/attach.js';
import type { ChangedFile } from '../project/change.js';
import { sourceKindOf } from '../project/source-kinds.js';
import { countWhile, Lines } from '../syntax/code/lines.js';
import type { Operator } from '../syntax/operator.js';
import type { ParsedSource } from '../syntax/parse.js';
import { type DraftLine, draftLine, type FileFacts, type LinePolicy } from './draft-line.js';
import { editsIn } from './edits.js';
import { NoMutant, reasonsForNoMutant } from './no-mutant.js';
import type { Safety } from './safety/safety.js';

export interface Draft {
  readonly path: string;
  readonly source: string;
  readonly lines: readonly DraftLine[];
}

export interface Policy extends LinePolicy {
  readonly rules: Pick<Rules, 'inFile'>;
  readonly marks: Marks;
  readonly safety: Safety;
  /** The compiler reads this file, and so can confirm type conditions. */
  readonly typed: boolean;
}

export function draftFile(parsed: ParsedSource, changed: ChangedFile, policy: Policy): Draft {
  const lines = new Lines(parsed.source).fromGit(changed.lines);
  const edits = editsIn(parsed, changed.baseSource, lines);
  const byLine = new Map(lines.filter((line) => !edits.isUnchanged(line)).map((line) => [line, [] as Candidate[]]));
  for (const candidate of findCandidates(parsed, [...byLine.keys()], operatorsFor(parsed, policy))) {
    if (candidate.found.onlyForEdit && !edits.isTakenOutBy(candidate)) continue;
    const own = byLine.get(candidate.mutant.location.start.line);
    if (policy.typed || !candidate.typeCondition) own?.push(candidate);
    else if (candidate.typeCondition.likely) own?.push({ ...candidate, typeCondition: undefined });
  }
  const file: FileFacts = {
    parsed,
    edits,
    rules: policy.rules.inFile(parsed, commentFilterOf(changed, parsed.source)),
    marks: policy.marks.inFile(parsed),
    harmOf: policy.safety.inFile(parsed, lines),
  };
  const reasonForNoMutant = reasonsForNoMutant(parsed);
  const draftOf = (line: number): DraftLine => {
    const candidates = byLine.get(line);
    if (candidates?.length) return draftLine(line, candidates, file, policy);
    return { line, kind: 'nothing', reason: candidates ? reasonForNoMutant(line) : NoMutant.reformatted };
  };
  return { path: parsed.path, source: parsed.source, lines: lines.map(draftOf) };
}

/** Without those that could give this file no mutant. */
function operatorsFor({ path }: ParsedSource, { hasStaticChecker }: Policy): Operator[] {
  const mayNeedBypass = hasStaticChecker || sourceKindOf(path) === 'svelte';
  return operators.filter((one) => one !== bypass || mayNeedBypass);
}

/** `linesThatIgnoreComments` counts lines as git does: only a line feed ends one. */
function commentFilterOf({ linesThatIgnoreComments }: ChangedFile, source: string): CommentFilter | undefined {
  if (!linesThatIgnoreComments) return undefined;
  const feeds = [...source.matchAll(/\n/g)].map(({ index }) => index);
  const lineAt = (offset: number): number => countWhile(feeds, (feed) => feed < offset) + 1;
  return ({ start = 0, end = 0 }) => {
    for (let line = lineAt(start); line <= lineAt(end); line++) if (linesThatIgnoreComments.has(line)) return false;
    return true;
  };
}
