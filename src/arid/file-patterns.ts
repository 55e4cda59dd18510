// Says which files a rule is for, and which it calls arid as a whole.

import { globMatcher } from '../project/globs.js';
import type { ParsedSource } from '../syntax/parse.js';
import type { CommentFilter } from './ignore-comments.js';
import type { Rule } from './rule.js';

type SourceFile = Pick<ParsedSource, 'path' | 'source'>;

const matchers = new WeakMap<readonly string[], (path: string) => boolean>();

export function appliesTo({ paths, exceptFilesWith = [] }: Rule, { path, source }: SourceFile): boolean {
  return (!paths || matchesGlobs(paths, path)) && !exceptFilesWith.some((pattern) => new RegExp(pattern).test(source));
}

export function coversFile(rule: Rule, parsed: ParsedSource, isHonoured: CommentFilter = () => true): boolean {
  const covers = rule.pattern.some(
    ({ file, header }) =>
      (file && matchesGlobs(file, parsed.path)) ||
      (header && new RegExp(header, 'im').test(headerOf(parsed, isHonoured))),
  );
  return covers && appliesTo(rule, parsed);
}

/** The comments before the first statement. */
function headerOf({ scripts }: ParsedSource, isHonoured: CommentFilter): string {
  const ast = scripts[0]?.ast;
  const firstStatement = ast?.program.body[0]?.start ?? Number.POSITIVE_INFINITY;
  const comments = ast?.comments?.filter(({ start = 0 }) => start < firstStatement) ?? [];
  return comments
    .filter(isHonoured)
    .map(({ value }) => value)
    .join('\n');
}

/** Globs that only take files away start from every file. */
function matchesGlobs(globs: readonly string[], path: string): boolean {
  const matcher =
    matchers.get(globs) ?? globMatcher(globs.every((glob) => glob.startsWith('!')) ? ['**', ...globs] : globs);
  matchers.set(globs, matcher);
  return matcher(path);
}
