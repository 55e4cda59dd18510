// Gathers why one line is arid, or why it is not.

import { originOf } from '../../arid/bindings.js';
import type { Rules } from '../../arid/index.js';
import { type JudgedCandidate, judgeCandidates, parseFile } from '../../arid/matches.js';
import { moduleOpener } from '../../arid/modules.js';
import { calleeOf } from '../../arid/syntax.js';
import { linesOf } from '../../base/text.js';
import type { LineAccount } from '../../model/mutant.js';
import { planPlace } from '../../plan/place.js';
import type { SkippedFile } from '../../project/change.js';
import type { Project } from '../../project/project.js';
import type { ParsedSource } from '../../syntax/parse.js';
import type { NodePath } from '../../syntax/traverse.js';

export interface ExplainedLine {
  readonly path: string;
  readonly text: string;
  readonly account: LineAccount;
  readonly candidates: readonly JudgedCandidate[];
  /** For each call on the line, the names by which a rule can match it. */
  readonly calls: readonly (readonly string[])[];
}

export async function explainLine(project: Project, rules: Rules, place: string): Promise<ExplainedLine | SkippedFile> {
  const planned = await planPlace(project, place);
  if ('kind' in planned) return planned;
  const { path } = planned;
  const account = planned.lines[0] as LineAccount;
  const parsed = parseFile(project, path);
  return {
    path,
    text: linesOf(parsed.source)[account.line - 1] as string,
    account,
    candidates: judgeCandidates(rules, parsed, [account.line]),
    calls: callsOn(project, parsed, account.line),
  };
}

function callsOn(project: Project, parsed: ParsedSource, line: number): (readonly string[])[] {
  const calls: (readonly string[])[] = [];
  const enter = (path: NodePath): void => {
    const callee = calleeOf(path);
    if (callee?.node.loc?.end.line === line) calls.push(originOf(callee).names);
  };
  for (const program of moduleOpener(project)(parsed)) program.traverse({ enter });
  return calls.filter((names) => names.length > 0);
}
