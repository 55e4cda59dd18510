// Shows the type checker the original of each switched expression, so that the types that importers see do not change.
// The switched code runs, on a path that the checker takes for dead. A plain copy never runs, and is all that it reads.
import { getBindingIdentifiers, isExpression, isFunction, isStatement, type Node } from '@babel/types';
import { contains, rangeOf } from '../syntax/code/lines.js';
import type { ParsedSource } from '../syntax/parse.js';
import { checkerSyntax } from './checker-syntax.js';
import { type Cursor, dottedName, endOf, ownNodes, selfAndAncestors, startOf, withoutCasts } from './cursor.js';
import { onOneLine } from './one-line.js';
import type { Place } from './places/place.js';
import { isCondition, takesPlainValue } from './positions.js';
import { isInList } from './semicolons.js';
import { staticShape } from './static-code.js';
import type { Wrap } from './wraps.js';

/** An expression that a switch or an observer wraps. `value` is its mutated form, if it has one. */
export interface ChangedExpression {
  readonly script: Place['script'];
  readonly cursor: Cursor;
  readonly value?: Node;
}

export interface View {
  readonly cursor: Cursor;
  readonly wrap: Wrap;
}

const COMPARISON = /^([<>]=?|[!=]==?|in|instanceof)$/;

/** Each view holds a plain copy of its expression. Views do not nest, so they at most double the file. */
export function checkerViews(parsed: ParsedSource, changed: readonly ChangedExpression[]): View[] {
  const rooted = changed
    .map((expression) => ({ expression, root: rootOf(parsed, expression.cursor) }))
    .sort((a, b) => startOf(a.root.node) - startOf(b.root.node) || endOf(b.root.node) - endOf(a.root.node));
  const groups: { root: Cursor; script: Place['script']; inside: ChangedExpression[] }[] = [];
  for (const { expression, root } of rooted) {
    const last = groups.at(-1);
    if (last && contains(rangeOf(last.root.node), rangeOf(root.node))) last.inside.push(expression);
    else groups.push({ root, script: expression.script, inside: [expression] });
  }
  return groups.map(({ root, script, inside }) => ({
    cursor: root,
    wrap: viewOf(parsed.source, script, root, inside),
  }));
}

/** The widest expression whose type, or whose narrowing of a variable, depends on how this one is written. */
function rootOf(parsed: ParsedSource, cursor: Cursor): Cursor {
  const reach: Cursor[] = [];
  for (const step of selfAndAncestors(cursor).slice(1)) {
    const { node, key } = step;
    // A short callback may be a type guard, as in `filter(x => x !== null)`.
    const guard = node.type === 'ArrowFunctionExpression' && key === 'arguments' && node.params.length > 0;
    if (isStatement(node) || node.type.startsWith('JSX') || node.type === 'ClassBody') break;
    if (guard || shapesType(node) || (isExpression(node) && isCondition(step))) reach.push(step);
    if (isFunction(node)) break;
  }
  return reach.findLast((step) => takesPlainValue(step) && !staticShape(parsed, step)) ?? cursor;
}

function shapesType(node: Node): boolean {
  return /^(Logical|Conditional|TSAs)Expression$/.test(node.type) || isBoolean(node);
}

function viewOf(source: string, script: Place['script'], root: Cursor, inside: readonly ChangedExpression[]): Wrap {
  const { node, parent } = root;
  const { neverReturns, never, narrowAway } = checkerSyntax(script);
  const plain = onOneLine({ source, comments: script.ast.comments ?? [] }, node);
  const layer = 'view';
  // Assertion calls, and assignments that declare a property, count only as statements.
  if (parent?.node.type === 'ExpressionStatement') {
    const statement =
      /^[\w$]/.test(plain) && !isFunction(node) && node.type !== 'ClassExpression' && !node.extra?.parenthesized;
    const copy = statement ? plain : `(${plain})`;
    return { node: parent.node, layer: 'statement', open: `{if(!0){${neverReturns};`, close: `}else{${copy}}}` };
  }
  // Vue rewrites `export default` up to the start of the expression, and would drop an opening bracket.
  const [begin, end] = parent?.node.type === 'ExportDefaultDeclaration' ? [' ', ''] : ['(', ')'];
  const condition = isCondition(root);
  if (!condition && !staysBoolean(node, inside)) {
    return { node, layer, open: `${begin}!0?(${neverReturns},${never[0]}`, close: `${never[1]}):(${plain})${end}` };
  }
  // The checker narrows through `&&` and `||`, but not through `?:`.
  const guards = (condition ? [] : narrowedNames(root)).map((name) => `${narrowAway}(${name})`).join('&&') || '0<1';
  const copy = node.type === 'BooleanLiteral' ? plain : `(${plain})`;
  const close = `${never[1]}||(!1||(${neverReturns},!(${guards})))&&${copy}${end}`;
  return { node, layer, open: `${begin}!0&&(${neverReturns},${guards})&&${never[0]}`, close };
}

function isBoolean(expression: Node): boolean {
  const node = withoutCasts(expression);
  if (node.type === 'LogicalExpression') return isBoolean(node.left) && isBoolean(node.right);
  if (node.type === 'BinaryExpression') return COMPARISON.test(node.operator);
  return node.type === 'BooleanLiteral' || (node.type === 'UnaryExpression' && node.operator === '!');
}

/** Whether a test that is stored or returned gives a boolean whichever mutant is on. */
function staysBoolean(root: Node, inside: readonly ChangedExpression[]): boolean {
  if (!isBoolean(root) || withoutCasts(root).type === 'BooleanLiteral' || withoutCasts(root) !== root) return false;
  return inside.every(({ cursor, value }) => !value || !isBoolean(cursor.node) || isBoolean(value));
}

/** The variables in a test that are sure to be readable there: its function's parameters, and earlier constants. */
function narrowedNames(root: Cursor): string[] {
  const readable = new Set<string>();
  for (const step of selfAndAncestors(root)) {
    const parent = step.parent?.node;
    const before = parent?.type === 'BlockStatement' && isInList(step) ? parent.body : [];
    const owner = isFunction(parent) && step.key === 'body' ? parent.params : [];
    const declared = [
      ...owner,
      ...before.filter((node) => node.type === 'VariableDeclaration' && endOf(node) <= startOf(root.node)),
    ];
    for (const node of declared) for (const name of Object.keys(getBindingIdentifiers(node))) readable.add(name);
    // Further out, a name could be shadowed by one that is not yet initialised.
    if (parent?.type === 'BlockStatement' && !isFunction(step.parent?.parent?.node)) break;
    if (isFunction(parent) || parent?.type.startsWith('For') || parent?.type === 'SwitchCase') break;
  }
  return [...new Set(ownNodes(root.node).map(dottedName))].filter((name) => readable.has(name) && name !== 'this');
}
