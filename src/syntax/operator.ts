// What an operator is, and the functions with which it describes a break.
import type { Expression, JSXAttribute, JSXElement, Node } from '@babel/types';
import type { NodePath } from './traverse.js';

export type Range = readonly [start: number, end: number];

/**
 * How much a survivor tells a reviewer, best first: a break of the kind that journeys exist to catch, a slip in the
 * logic, the loss of a whole step or value, and a break that is only there so that the line has one.
 */
export const tiers = ['telling', 'subtle', 'plain', 'blunt'] as const;
export type Tier = (typeof tiers)[number];

export type Action =
  | { readonly kind: 'replace'; readonly by: Node }
  | { readonly kind: 'remove' }
  | { readonly kind: 'unchain' }
  | { readonly kind: 'operator'; readonly by: string }
  | { readonly kind: 'exchange'; readonly other: NodePath }
  | { readonly kind: 'text'; readonly range: Range; readonly by: string };

export interface Break {
  readonly nodePath: NodePath;
  readonly action: Action;
  /** Part of the mutant's id, so it must not depend on formatting. */
  readonly description: string;
  /** In place of the operator's own. */
  readonly tier?: Tier;
  readonly typeCondition?: TypeCondition;
  /** The part of the node by which rules judge the break, if not all of it. */
  readonly about?: Node;
  /** It is planned only where it takes out what an edit has put into old code. Elsewhere it mostly says nothing. */
  readonly onlyForEdit?: boolean;
}

export type Primitive = 'string' | 'number' | 'boolean' | 'array';

/** What the compiler must confirm for a break to make sense: a kind of type, or the type of another expression. */
export interface TypeCondition<Place = Node> {
  readonly typeOf: Place;
  readonly is: Place | Primitive;
  /** The code's names suggest it, which is enough where the compiler does not know. */
  readonly likely?: boolean;
}

type Finder<Visited extends Node> = (path: NodePath<Visited>, source: string) => Iterable<Break>;

/** `Call` and `Member` take in their optional forms, and `Expression` every expression. */
export type Visitor = { readonly [Type in Node['type']]?: Finder<Extract<Node, { type: Type }>> } & {
  readonly Call?: Finder<Call>;
  readonly Member?: Finder<Member>;
  readonly Expression?: Finder<Expression>;
  /** One whole expression of a template. */
  readonly Binding?: Finder<Expression>;
  readonly TemplateAttribute?: Finder<JSXAttribute>;
  readonly TemplateTag?: Finder<JSXElement>;
};

export type Call = Extract<Node, { type: 'CallExpression' | 'OptionalCallExpression' }>;
export type Member = Extract<Node, { type: 'MemberExpression' | 'OptionalMemberExpression' }>;

export interface Operator {
  readonly name: string;
  readonly tier: Tier;
  readonly visitor: Visitor;
}

/** Puts a new node in the node's place. The parts of it that come from the source keep their text. */
export function replace(nodePath: NodePath, by: Node, description: string): Break {
  return { nodePath, description, action: { kind: 'replace', by } };
}

export function replacementOf({ action }: Break): Node | undefined {
  return action.kind === 'replace' ? action.by : undefined;
}

/** Takes out a statement, an item of a list, or a JSX attribute or child. */
export function remove(nodePath: NodePath, description: string): Break {
  return { nodePath, description, action: { kind: 'remove' } };
}

/** Takes one method call out of a chain, and keeps what it was called on. */
export function unchain(nodePath: NodePath<Call>, description: string): Break {
  return { nodePath, description, action: { kind: 'unchain' } };
}

export function swapOperator(nodePath: NodePath<Node & { operator: string }>, by: string): Break {
  return { nodePath, description: `${nodePath.node.operator} becomes ${by}`, action: { kind: 'operator', by } };
}

/** Makes the node and a later expression change places. */
export function exchange(nodePath: NodePath, other: NodePath, description: string): Break {
  return { nodePath, description, action: { kind: 'exchange', other } };
}

/** Rewrites some of the node's text, such as a word of an SQL string. */
export function retext(nodePath: NodePath, range: Range, by: string, description: string): Break {
  return { nodePath, description, action: { kind: 'text', range, by } };
}

/** Takes out the node's text, with one space beside it. For what is not JavaScript, such as an attribute of a template. */
export function cutOut(nodePath: NodePath, source: string, description: string): Break {
  const [start, end] = [nodePath.node.start ?? 0, nodePath.node.end ?? 0];
  const range: Range =
    source[end] === ' '
      ? [start, end + 1]
      : [source[start - 1] === ' ' && /\S/.test(source[start - 2] ?? '') ? start - 1 : start, end];
  return { ...retext(nodePath, range, '', description), about: nodePath.node };
}

export function ranked(tier: Tier, found: Break): Break {
  return { ...found, tier };
}

export function onlyForEdit(found: Break): Break {
  return { ...found, onlyForEdit: true };
}
