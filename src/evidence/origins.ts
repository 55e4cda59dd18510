// Says which journeys the change wrote, by comparing each journey's own code with the base's.

import type { Node } from '@babel/types';
import type { Journey } from '../model/journey.js';
import { repositoryPath } from '../project/paths.js';
import type { Project } from '../project/project.js';
import { isSourceName } from '../project/source-kinds.js';
import { runnerNamed } from '../runners/choose.js';
import { rangeOf } from '../syntax/code/lines.js';
import { Tokens } from '../syntax/code/tokens.js';
import { wordsOf } from '../syntax/code/words.js';
import { childrenOf, parseSource, UnreadableSource } from '../syntax/parse.js';
import { textIn } from '../verifier/tree.js';
import type { Trees } from './trees.js';

export function isEdited(project: Project, trees: Trees, earlier: Journey, later: Journey): boolean {
  const [from, to] = [repositoryPath(project, earlier.file), repositoryPath(project, later.file)];
  // A command that is one journey has no file of its own.
  if (trees.partOf(to) === 'app') return trees.swap.suite.length > 0;
  const [before, after] = [textIn(trees.before, from), textIn(trees.after, to)];
  return before !== after && codeOf(earlier, before) !== codeOf(later, after);
}

/** The call that declares it, as words that no formatter changes. Failing that, its whole file. */
function codeOf({ file, line, runner }: Journey, source: string): string {
  try {
    if (!isSourceName(file)) return source;
    const parsed = parseSource(file, source);
    const calls = runnerNamed(runner).journeysAreFiles
      ? []
      : parsed.scripts.flatMap(({ ast }) => callsAt(ast.program, line));
    const [start, end] = calls[0] ? rangeOf(calls[0]) : [0, source.length];
    const words = wordsOf(new Tokens(parsed)).filter(({ offset }) => offset >= start && offset < end);
    return words.map(({ text }) => text).join(' ');
  } catch (error) {
    if (error instanceof UnreadableSource) return source;
    throw error;
  }
}

/** Outermost first. */
function callsAt(node: Node, line: number): Node[] {
  if (!node.loc || line < node.loc.start.line || line > node.loc.end.line) return [];
  if (node.type === 'CallExpression' && node.loc.start.line === line) return [node];
  return childrenOf(node).flatMap((child) => callsAt(child, line));
}
