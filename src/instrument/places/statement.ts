// Places an edit on a statement.
import { getBindingIdentifiers, isDeclaration, isFunction, type Node } from '@babel/types';
import { rangeOf } from '../../syntax/code/lines.js';
import { type Cursor, endOf, ownNodes, textOf } from '../cursor.js';
import { parseStatements } from '../fragment.js';
import { isInList, joinsPrevious, lacksSemicolon, neighbour, opensWithOperator } from '../semicolons.js';
import { edited, type Place, type PlaceRequest } from './place.js';

export function statementPlace({ source, script, cursor, edit }: PlaceRequest): Place | undefined {
  if (!canBeNested(cursor)) return undefined;
  const text = edited(source, rangeOf(cursor.node), edit);
  const mutated = parseStatements(text, script, cursor);
  if (!mutated || mutated.nodes.some(isBlockScoped)) return undefined;
  if (hoistedNames([cursor.node]) !== hoistedNames(mutated.nodes)) return undefined;

  const last = mutated.nodes.at(-1);
  if (isInList(cursor)) {
    const next = neighbour(cursor, 1);
    const following = next ? textOf(source, next) : '';
    if (joinsPrevious(source, cursor, text.trim() || following)) return undefined;
    if (last && lacksSemicolon(mutated.source, last) && opensWithOperator(following)) return undefined;
  } else {
    if (!last || mutated.nodes.length > 1) return undefined;
    if (isFunction(cursor.parent?.node) && !isPlainBody(last)) return undefined;
    if (endsWithOpenIf(last) && /^\s*else\b/.test(source.slice(endOf(cursor.node)))) return undefined;
  }
  return { kind: 'statement', script, cursor, mutated };
}

function canBeNested({ node, parent, key }: Cursor): boolean {
  // A loop must stay next to its label, for `continue`.
  if (key === 'init' || key === 'left' || key === 'declaration' || parent?.node.type === 'LabeledStatement')
    return false;
  return isFunction(parent?.node) ? isPlainBody(node) : !isBlockScoped(node) && !node.type.startsWith('TS');
}

/** Directives and function declarations mean something else in a nested block. */
function isPlainBody(node: Node): boolean {
  if (node.type !== 'BlockStatement') return false;
  return node.directives.length === 0 && !node.body.some(({ type }) => type === 'FunctionDeclaration');
}

function isBlockScoped(node: Node): boolean {
  return node.type === 'VariableDeclaration' ? node.kind !== 'var' : isDeclaration(node);
}

/** Both arms declare their names whichever is on, so they must declare the same ones. */
function hoistedNames(statements: readonly Node[]): string {
  const hoists = (node: Node): boolean =>
    node.type === 'FunctionDeclaration' || (node.type === 'VariableDeclaration' && node.kind === 'var');
  const declarations = statements.flatMap(ownNodes).filter(hoists);
  const names = declarations.flatMap((node) => Object.keys(getBindingIdentifiers(node, false, true)));
  return [...new Set(names)].sort().join();
}

function endsWithOpenIf(node: Node): boolean {
  if (node.type === 'IfStatement') return !node.alternate || endsWithOpenIf(node.alternate);
  return /^(For|While|With|Labeled)/.test(node.type) && 'body' in node && endsWithOpenIf(node.body as Node);
}
