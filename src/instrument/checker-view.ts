// Shows the type checker the original of each switched expression, so that the types that importers see do not change.
// The switched code runs, on a path that the checker takes for dead. A plain copy never runs, and is all that it reads.
import { getBindingIdentifiers, isExpression, isFunction, isStatement, type Node } from '@babel/types';
import type { ParsedSource } from '../plan/parse.js';
import { fold } from './fold.js';
import type { Place } from './places/place.js';
import { isCondition, takesPlainValue } from './positions.js';
import { isInList } from './semicolons.js';
import { covers, dottedName, endOf, lineage, ownNodes, rangeOf, type Spot, startOf, withoutCasts } from './spot.js';
import { staticShape } from './static-code.js';
import { typeTricks } from './type-tricks.js';
import type { Wrap } from './wraps.js';

/** A switched or observed expression. `value` is what may stand there instead. */
export interface Disturbance {
  readonly script: Place['script'];
  readonly spot: Spot;
  readonly value?: Node;
}

export interface View {
  readonly spot: Spot;
  readonly wrap: Wrap;
}

const COMPARISON = /^([<>]=?|[!=]==?|in|instanceof)$/;

/** Views do not nest, so they at most double the file. */
export function checkerViews(parsed: ParsedSource, disturbances: readonly Disturbance[]): View[] {
  const rooted = disturbances
    .map((disturbance) => ({ disturbance, root: rootOf(parsed, disturbance.spot) }))
    .sort((a, b) => startOf(a.root.node) - startOf(b.root.node) || endOf(b.root.node) - endOf(a.root.node));
  const groups: { root: Spot; script: Place['script']; inside: Disturbance[] }[] = [];
  for (const { disturbance, root } of rooted) {
    const last = groups.at(-1);
    if (last && covers(rangeOf(last.root.node), rangeOf(root.node))) last.inside.push(disturbance);
    else groups.push({ root, script: disturbance.script, inside: [disturbance] });
  }
  return groups.map(({ root, script, inside }) => ({ spot: root, wrap: viewOf(parsed.source, script, root, inside) }));
}

/** The widest expression whose type, or whose narrowing of a variable, depends on how this one is written. */
function rootOf(parsed: ParsedSource, spot: Spot): Spot {
  const reach: Spot[] = [];
  for (const step of lineage(spot).slice(1)) {
    const { node, key } = step;
    // A short callback may be a type guard, as in `filter(x => x !== null)`.
    const guard = node.type === 'ArrowFunctionExpression' && key === 'arguments' && node.params.length > 0;
    if (isStatement(node) || node.type.startsWith('JSX') || node.type === 'ClassBody') break;
    if (guard || shapesType(node) || (isExpression(node) && isCondition(step))) reach.push(step);
    if (isFunction(node)) break;
  }
  return reach.findLast((step) => takesPlainValue(step) && !staticShape(parsed, step)) ?? spot;
}

function shapesType(node: Node): boolean {
  return /^(Logical|Conditional|TSAs)Expression$/.test(node.type) || isBoolean(node);
}

function viewOf(source: string, script: Place['script'], root: Spot, inside: readonly Disturbance[]): Wrap {
  const { node, parent } = root;
  const { deadEnd, never, narrowAway } = typeTricks(script);
  const plain = fold({ source, comments: script.ast.comments ?? [] }, node);
  const layer = 'view';
  // Assertion calls, and assignments that declare a property, count only as statements.
  if (parent?.node.type === 'ExpressionStatement') {
    const statement =
      /^[\w$]/.test(plain) && !isFunction(node) && node.type !== 'ClassExpression' && !node.extra?.parenthesized;
    const copy = statement ? plain : `(${plain})`;
    return { node: parent.node, layer: 'statement', open: `{if(!0){${deadEnd};`, close: `}else{${copy}}}` };
  }
  // Vue rewrites `export default` up to the start of the expression, and would drop an opening bracket.
  const [begin, end] = parent?.node.type === 'ExportDefaultDeclaration' ? [' ', ''] : ['(', ')'];
  const condition = isCondition(root);
  if (!condition && !staysBoolean(node, inside)) {
    return { node, layer, open: `${begin}!0?(${deadEnd},${never[0]}`, close: `${never[1]}):(${plain})${end}` };
  }
  // The checker narrows through `&&` and `||`, but not through `?:`.
  const guards = (condition ? [] : narrowedNames(root)).map((name) => `${narrowAway}(${name})`).join('&&') || '0<1';
  const copy = node.type === 'BooleanLiteral' ? plain : `(${plain})`;
  const close = `${never[1]}||(!1||(${deadEnd},!(${guards})))&&${copy}${end}`;
  return { node, layer, open: `${begin}!0&&(${deadEnd},${guards})&&${never[0]}`, close };
}

function isBoolean(expression: Node): boolean {
  const node = withoutCasts(expression);
  if (node.type === 'LogicalExpression') return isBoolean(node.left) && isBoolean(node.right);
  if (node.type === 'BinaryExpression') return COMPARISON.test(node.operator);
  return node.type === 'BooleanLiteral' || (node.type === 'UnaryExpression' && node.operator === '!');
}

/** Whether a test that is stored or returned gives a boolean whichever mutant is on. */
function staysBoolean(root: Node, inside: readonly Disturbance[]): boolean {
  if (!isBoolean(root) || withoutCasts(root).type === 'BooleanLiteral' || withoutCasts(root) !== root) return false;
  return inside.every(({ spot, value }) => !value || !isBoolean(spot.node) || isBoolean(value));
}

/** The variables in a test that are sure to be readable there: its function's parameters, and earlier constants. */
function narrowedNames(root: Spot): string[] {
  const readable = new Set<string>();
  for (const step of lineage(root)) {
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
