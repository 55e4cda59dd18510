// Reads the Flow syntax that Babel's parser lacks: `as` casts, components, hooks and the newer kinds of type.
// Flow's own parser finds them, and Babel reads a text of the same length in which older syntax stands for each.
import { createRequire } from 'node:module';
import { type ParseResult, type ParserOptions, parse } from '@babel/parser';
import * as t from '@babel/types';

interface FlowNode {
  readonly type: string;
  readonly range: [start: number, end: number];
  readonly [field: string]: unknown;
}

interface Hermes {
  parse(text: string, options: object): FlowNode;
  SimpleTraverser: { traverse(root: FlowNode, visitor: { enter(node: FlowNode): void; leave(): void }): void };
}

/** As Babel's `parse`, which has the last word on a syntax error. */
export function parseWithFlow(text: string, options: ParserOptions): ParseResult<t.File> {
  try {
    return parse(text, options);
  } catch (error) {
    const isFlow = error instanceof SyntaxError && options.plugins?.some((plugin) => plugin[0] === 'flow');
    const older = isFlow ? inOlderFlow(text) : undefined;
    if (!older) throw error;
    const ast = parse(older, options);
    t.traverseFast(ast, (node) => restore(node, text, older, options.startIndex ?? 0));
    return ast;
  }
}

function inOlderFlow(text: string): string | undefined {
  const hermes: Hermes = createRequire(import.meta.url)('hermes-parser');
  const units = text.split('');
  const write = (start: number, end: number, head = '', tail = ''): void => {
    for (let at = start; at < end; at++) if (!/[\r\n]/.test(text[at] ?? '')) units[at] = ' ';
    units.splice(start, head.length, ...head);
    units.splice(end - tail.length, tail.length, ...tail);
  };
  /** An empty list is both a type and a value, and can span lines. */
  const blank = ([start, end]: FlowNode['range']): void => (end - start > 1 ? write(start, end, '[', ']') : undefined);
  const enter = (node: FlowNode): void => {
    const part = (field: string): FlowNode['range'] => (node[field] as FlowNode).range;
    const [start, end] = node.range;
    if (node.type === 'TypeAnnotation') blank(part('typeAnnotation'));
    if (node.type === 'TypeAlias') blank(part('right'));
    if (node.type === 'ComponentParameter') write(start, part('local')[0]);
    if (node.type === 'ComponentDeclaration' && node.rendersType) write(...part('rendersType'));
    if (node.type === 'ComponentDeclaration') write(start, start + 'component'.length, 'function');
    if (node.type === 'HookDeclaration') write(start, part('id')[1], 'function', '_');
    if (node.type !== 'AsExpression' && node.type !== 'AsConstExpression') return;
    // `in` binds as tightly as `as`.
    const keyword = part('expression')[1] + text.slice(part('expression')[1]).search(/\bas\b/);
    write(keyword, end, 'in', '_');
  };
  try {
    const root = hermes.parse(text, { flow: 'all', allowReturnOutsideFunction: true });
    // Inner nodes first, so that what stands for a whole type is written over what stood for its parts.
    const nodes: FlowNode[] = [];
    hermes.SimpleTraverser.traverse(root, { enter: (node) => nodes.push(node), leave: () => {} });
    nodes.reverse().forEach(enter);
    return units.join('');
  } catch {
    return undefined;
  }
}

/** Makes a cast of each `in` that stood for one, and gives a hook its name back. */
function restore(node: t.Node, text: string, older: string, offset: number): void {
  const isStandIn = ({ start, end }: t.Node): boolean =>
    older.slice((start ?? 0) - offset, (end ?? 0) - offset) === '_' &&
    text.slice((start ?? 0) - offset - 1, (end ?? 0) - offset) !== ' _';
  if (t.isBinaryExpression(node, { operator: 'in' }) && isStandIn(node.right)) {
    const typeAnnotation = { ...node.right, type: 'TSAnyKeyword' };
    Object.assign(node, { type: 'TSAsExpression', expression: node.left, typeAnnotation, operator: undefined });
  }
  if (t.isFunctionDeclaration(node) && node.id && isStandIn(node.id)) {
    node.id.name = /[\w$]+$/.exec(text.slice((node.start ?? 0) - offset, (node.id.end ?? 0) - offset))?.[0] ?? '_';
    node.id.start = (node.id.end ?? 0) - node.id.name.length;
  }
}
