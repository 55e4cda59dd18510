// Decides whether a node lies in arid code: by a rule's own match, or by what follows from one.

import { memoise } from '../base/memo.js';
import { isElseBranch } from '../syntax/markup/template.js';
import type { NodePath } from '../syntax/traverse.js';
import { isCallback, roleOfCall } from './callbacks.js';
import { compoundCause } from './compounds.js';
import { effectsIn } from './effects.js';
import { type FeedingEvidence, feedingCause } from './feeding.js';
import { isTemplateCondition } from './fixed-elements.js';
import { conditionOf } from './guards.js';
import { type Cause, createMatcher } from './matcher.js';
import { type Module, moduleOf, textOf } from './modules.js';
import type { Rule } from './rule.js';
import { calleeOf, child, children, contains, type Span } from './syntax.js';

/** Says why an edit of a node, or of the part of it that `span` covers, is not worth trying, if it is not. */
export type Aridness = (path: NodePath, span: Span) => Cause | undefined;

export function createAridness(rulesOf: (module: Module) => readonly Rule[]): Aridness {
  const causeOf = memoise((path: NodePath): Cause | undefined => {
    const match = matchAt(path);
    if (match) return match.live.length === 0 ? match : undefined;
    return compoundCause(path, evidence) ?? feedingCause(path, evidence);
  });
  const matchAt = createMatcher(rulesOf, causeOf);
  const isArid = (path: NodePath) => causeOf(path) !== undefined;

  /** The nearest arid code round `path` that `counts`, looking no further out than `limit` allows. */
  function coverOf(
    path: NodePath,
    span: Span,
    limit: (ancestor: NodePath) => boolean = () => true,
    counts: (cause: Cause) => boolean = () => true,
  ): Cause | undefined {
    let isSpared = false;
    for (let around: NodePath | null = path; around && limit(around); around = around.parentPath) {
      const match = matchAt(around);
      const touchesLive = !!match?.live.some(({ node }) => contains(node, span) || contains(span, node));
      // What one match spares, such as the count given to `t`, is still arid as an argument of a log.
      const cause = touchesLive ? undefined : isSpared ? match?.pattern.call && match : (match ?? causeOf(around));
      isSpared ||= touchesLive;
      if (cause && reaches(cause, span) && counts(cause)) return cause;
      // A `v-if` is written inside its element, but it also decides on the `v-else`.
      if (isTemplateCondition(around) || (isSpared && around.isStatement())) return undefined;
    }
    return undefined;
  }

  const evidence: FeedingEvidence = {
    causeOf,
    coverOf: (path, limit) => coverOf(path, path.node, limit, ({ pattern }) => pattern.spreads !== false),
    isInert: (path, assumeWorst = true) => effectsIn(path, { assumeWorst, isArid }).length === 0,
  };

  /** The last link of a chain, such as `.catch(log)` or `.timeout(500)`, where it only passes on arid arguments. */
  function linkCause(call: NodePath, span: Span): Cause | undefined {
    const callee = calleeOf(call);
    const receiver = callee && child(callee, 'object');
    if (!receiver || (span.start ?? 0) < (receiver.node.end ?? 0)) return undefined;
    const taken = children(call, 'arguments');
    const causes = (roleOfCall(call) ? taken.filter(isCallback) : taken).map(causeOf);
    const isLink = roleOfCall(call) !== undefined || causes[0]?.pattern.argument !== undefined;
    return isLink && causes.every((cause) => cause && reaches(cause, span)) ? causes[0] : undefined;
  }

  /** Several arguments of one call, as two that change places are. */
  function argumentsCause(call: NodePath, span: Span): Cause | undefined {
    const taken = children(call, 'arguments').filter(({ node }) => contains(span, node));
    const isOnlyThose = taken[0]?.node.start === span.start && taken.at(-1)?.node.end === span.end;
    return isOnlyThose && taken.every(causeOf) ? taken.map(causeOf)[0] : undefined;
  }

  /** A `div` or `span` that is only there to be styled. What it holds has breaks of its own. */
  function styledWrapperCause(path: NodePath): Cause | undefined {
    if (!path.isJSXElement() || !/^(div|span)$/.test(textOf(path.get('openingElement.name') as NodePath)))
      return undefined;
    if (isElseBranch(path.node)) return undefined;
    if (path.node.children.some((held) => held.type === 'JSXText' && held.value.trim())) return undefined;
    const causes = children(path.get('openingElement'), 'attributes').map(causeOf);
    return causes.every((cause) => cause?.pattern.attribute) ? causes[0] : undefined;
  }

  return (path, span) => {
    const condition = conditionOf(path);
    const guard = condition && causeOf(condition);
    return (
      coverOf(path, span) ??
      (guard?.pattern.guard ? guard : (linkCause(path, span) ?? argumentsCause(path, span) ?? styledWrapperCause(path)))
    );
  };
}

/** With `covers: line`, a break must start in the match, or before it on its first line. */
function reaches({ onlyAt }: Cause, { start }: Span): boolean {
  if (!onlyAt) return true;
  const between = moduleOf(onlyAt).source.slice(start ?? 0, onlyAt.node.start ?? 0);
  return (start ?? 0) < (onlyAt.node.end ?? 0) && !between.includes('\n');
}
