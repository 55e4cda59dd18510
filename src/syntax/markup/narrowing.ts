// Finds what a template takes for granted once a condition has held, such as the `user` of `user.name`.
import * as t from '@babel/types';
import { contains, overlaps, rangeOf } from '../code/lines.js';
import { isCall, isMember, isNullish, nameOf } from '../code/syntax.js';
import type { Range } from '../operator.js';
import type { NodePath } from '../traverse.js';
import { bindingOf, templateOf } from './template.js';

/** A value that a condition tests: for being there or of some type, or else for being equal to a literal. */
interface Test {
  readonly value: string;
  readonly range: Range;
  readonly isEquality?: boolean;
}

/** `opened` is a use that throws if the value is not there. The others matter only to a type checker. */
interface Use {
  readonly value: string;
  readonly range: Range;
  readonly how: 'opened' | 'passed' | 'compared';
}

interface Branches {
  readonly yes: boolean;
  readonly no: boolean;
}

/** A field by which the members of a union type are mostly told apart. */
const DISCRIMINANT = /^(type|kind|_tag|__typename|ok|success)$/;

/** Which branches of a condition need it to be as written. */
export function branchesRelyingOn(condition: NodePath, source: string): { atRunTime: Branches; forTypes: Branches } {
  const { branches, aliased = false } = bindingOf(condition.node) ?? {};
  const [tests, uses] = [testsIn(condition.node, source), usesIn(condition.scope.getProgramParent().block, source)];
  const outside = uses.filter(({ range }) => !overlaps(range, rangeOf(condition.node)));
  const relying = (among: readonly Use[]): Branches => ({
    yes: aliased || reliesOn(tests, among, branches?.yes),
    no: reliesOn(tests, among, branches?.no),
  });
  return { atRunTime: relying(outside.filter(({ how }) => how === 'opened')), forTypes: relying(outside) };
}

/** Whether an edit of this part of a binding changes a test that later code needs for its types. */
export function changesNarrowing(template: t.Program, binding: t.Node, edited: Range, source: string): boolean {
  const uses = usesIn(template, source);
  const changed = (test: t.Node): Test[] => testsIn(test, source).filter(({ range }) => overlaps(range, edited));
  const { branches } = bindingOf(binding) ?? {};
  const outside = uses.filter(({ range }) => !overlaps(range, rangeOf(binding)));
  let changes = [branches?.yes, branches?.no].some((one) => reliesOn(changed(binding), outside, one));
  t.traverseFast(binding, (node) => {
    const test = t.isLogicalExpression(node) ? node.left : t.isConditional(node) ? node.test : undefined;
    changes ||= test !== undefined && reliesOn(changed(test), uses, [rangeOf(test)[1], rangeOf(binding)[1]]);
  });
  return changes;
}

function reliesOn(tests: readonly Test[], uses: readonly Use[], within: Range | undefined): boolean {
  const needs = ({ value, how }: Use): boolean =>
    tests.some((test) => test.value === value && (test.isEquality ? how !== 'opened' : how !== 'compared'));
  return within !== undefined && uses.some((use) => contains(within, use.range) && needs(use));
}

function spelling(node: t.Node, source: string): string {
  return source.slice(...rangeOf(node)).replace(/^this\.|\?(?=\.)|!|\s/g, '');
}

function testsIn(node: t.Node, source: string): Test[] {
  const range = rangeOf(node);
  const of = (part: t.Node): Test[] => testsIn(part, source).map((test) => ({ ...test, range }));
  if (t.isLogicalExpression(node)) return [node.left, node.right].flatMap((side) => testsIn(side, source));
  if (t.isUnaryExpression(node)) return of(node.argument);
  if (t.isBinaryExpression(node)) {
    const [tested, other] = t.isLiteral(node.left) ? [node.right, node.left] : [node.left, node.right];
    if (isNullish(other) || t.isUnaryExpression(tested) || node.operator.startsWith('in')) return of(tested);
    const [, ...implied] = of(tested);
    const isEquality = /^[!=]=/.test(node.operator) && t.isStringLiteral(other);
    return isEquality ? [{ value: spelling(tested, source), range, isEquality }, ...implied] : implied;
  }
  const own = { value: spelling(node, source), range };
  if (isCall(node)) return [own, ...(/^is[A-Z]/.test(nameOf(node)) ? node.arguments.flatMap(of) : [])];
  if (!isMember(node)) return t.isIdentifier(node) ? [own] : [];
  const first = nameOf(node) === 'length' ? [{ value: `${spelling(node.object, source)}[0]`, range }] : [];
  const testsOwner = t.isOptionalMemberExpression(node) || DISCRIMINANT.test(nameOf(node));
  return [own, ...first, ...(testsOwner ? of(node.object) : [])];
}

const knownUses = new WeakMap<t.Node, Use[]>();

function usesIn(template: t.Node, source: string): Use[] {
  const uses = knownUses.get(template) ?? [];
  if (knownUses.has(template)) return uses;
  const add = (how: Use['how'], ...nodes: (t.Node | null)[]): void => {
    for (const node of nodes) if (node) uses.push({ value: spelling(node, source), range: rangeOf(node), how });
  };
  t.traverseFast(template, (node) => {
    if (isMember(node) && !node.optional) add('opened', node.object);
    if (isCall(node) && !node.optional) add('opened', node.callee);
    if (isCall(node) || t.isNewExpression(node)) add('passed', ...node.arguments);
    if (t.isArrayExpression(node)) add('passed', ...node.elements);
    if (t.isObjectProperty(node)) add('passed', node.value);
    if (t.isAssignmentExpression(node)) add('passed', node.right);
    if (t.isBinaryExpression(node)) add(/^[!=]=/.test(node.operator) ? 'compared' : 'passed', node.left, node.right);
    if (bindingOf(node)?.isOperand && bindingOf(node)?.role === 'list') add('opened', node);
    if (/^(value|list|handler)$/.test(bindingOf(node)?.role ?? '')) add('passed', node);
  });
  // Angular also checks what gets no mutants, such as a message to translate.
  for (const { name, range } of templateOf(template)?.values ?? [])
    if (name && source[range[1]] === '.') uses.push({ value: name, range, how: 'opened' });
  knownUses.set(template, uses);
  return uses;
}
