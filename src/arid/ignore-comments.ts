// Reads the comments with which authors take code out of the plan: waylay's own, and Stryker's.
import type { Comment } from '@babel/types';
import type { Suppression } from '../model/mutant.js';
import type { NodePath } from '../syntax/traverse.js';
import { moduleOf } from './modules.js';
import { strykerCovers } from './stryker-mutators.js';
import { nodeAround } from './syntax.js';

/** Says whether a comment takes out the candidate that starts at `offset`. */
export type IgnoredBy = (offset: number, operator: string) => Suppression | undefined;

interface Directive {
  readonly start: number;
  readonly end: number;
  readonly covers: (operator: string) => boolean;
  /** Absent where the comment gives code back. */
  readonly suppression?: Suppression;
}

export const commentRules = { waylay: 'waylay-ignore', stryker: 'stryker-disable' } as const;

const waylayComment = /^[\s*]*waylay-ignore(?:-(start|end|file|next-line))?(?![\w-])[\s:-]*(.*)/i;
const strykerComment = /^[\s*]*Stryker (disable|restore)( next-line)? ([a-z, ]+)(?::(.*))?/i;

/** Whether a comment with this text takes code out. */
export function isIgnoreComment(text: string): boolean {
  const [found, form] = text.match(waylayComment) ?? [];
  return found ? form !== 'end' : text.match(strykerComment)?.[1]?.toLowerCase() === 'disable';
}

/** Whether a comment may take code out. */
export type CommentFilter = (comment: Comment) => boolean;

export function readIgnoreComments(program: NodePath, isHonoured: CommentFilter = () => true): IgnoredBy {
  const all = program.parent.type === 'File' ? (program.parent.comments ?? []) : [];
  const comments = all.filter((comment) => isHonoured(comment) || !isIgnoreComment(comment.value));
  const ofWaylay = comments.flatMap((comment) => waylayDirective(comment, comments, program) ?? []);
  const ofStryker = comments.flatMap((comment) => strykerDirective(comment, program) ?? []);
  return (offset, operator) => {
    const applies = ({ start, end, covers }: Directive) => start <= offset && offset < end && covers(operator);
    return ofWaylay.findLast(applies)?.suppression ?? ofStryker.findLast(applies)?.suppression;
  };
}

function waylayDirective(comment: Comment, all: readonly Comment[], program: NodePath): Directive | undefined {
  const [found, form, reason] = comment.value.match(waylayComment) ?? [];
  if (!found || form === 'end') return undefined;
  const { source } = moduleOf(program);
  const at = comment.start ?? 0;
  const common = { covers: () => true, suppression: { rule: commentRules.waylay, reason: reasonOf(reason) } };
  if (form === 'file') return { ...common, start: 0, end: source.length };
  if (form === 'start') {
    const closing = all.find(({ start = 0, value }) => start > at && value.match(waylayComment)?.[1] === 'end');
    return { ...common, start: at, end: closing?.start ?? source.length };
  }
  const line = lineAround(source, at);
  const followsCode = !/^\s*$/.test(source.slice(line.start, at).replace(/^\s*\{(?=\s*$)/, ''));
  if (followsCode && !form) return { ...common, ...line };
  const next = nextCode(source, comment);
  const nextLine = lineAround(source, next);
  return {
    ...common,
    start: nextLine.start,
    end: form ? nextLine.end : Math.max(nextLine.end, endOfCodeAt(program, next)),
  };
}

function strykerDirective(comment: Comment, program: NodePath): Directive | undefined {
  const [found, action, nextLine, mutators = '', reason] = comment.value.match(strykerComment) ?? [];
  if (!found) return undefined;
  const { source } = moduleOf(program);
  const span = nextLine
    ? lineAround(source, nextCode(source, comment))
    : { start: comment.start ?? 0, end: source.length };
  const suppression = { rule: commentRules.stryker, reason: reasonOf(reason) };
  return {
    ...span,
    covers: strykerCovers(mutators.split(',')),
    ...(action?.toLowerCase() === 'disable' && { suppression }),
  };
}

function reasonOf(text: string | undefined): string {
  return text?.trim() || 'The comment gives no reason.';
}

function lineAround(source: string, offset: number): { start: number; end: number } {
  const end = source.indexOf('\n', offset);
  return { start: source.lastIndexOf('\n', offset) + 1, end: end < 0 ? source.length : end };
}

/** Steps over other comments, and the brace that closes a comment in JSX. */
function nextCode(source: string, comment: Comment): number {
  const gap = /(?:[ \t]*\})?(?:\s|\/\/.*|\/\*[\s\S]*?\*\/)*/y;
  gap.lastIndex = comment.end ?? 0;
  gap.test(source);
  return gap.lastIndex;
}

/** The end of the largest statement, member or element that starts at `offset`. */
function endOfCodeAt(program: NodePath, offset: number): number {
  let code = nodeAround(program, offset, offset + 1);
  if (code.node.start !== offset || code.isProgram()) return offset;
  while (code.parentPath?.node.start === offset && !code.parentPath.isProgram()) code = code.parentPath;
  return code.node.end ?? offset;
}
