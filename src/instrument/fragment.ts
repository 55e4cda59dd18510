// Parses a piece of mutated source on its own, as it would be read at its place in the file.
import { type Comment, isFunction, type Node } from '@babel/types';
import { parseWithFlow } from '../syntax/flow.js';
import type { ParsedScript } from '../syntax/parse.js';
import { type Cursor, selfAndAncestors } from './cursor.js';

/** Parsed text. The offsets of `nodes` and `comments` are into `source`. */
export interface Fragment {
  readonly source: string;
  readonly comments: readonly Comment[];
  readonly nodes: readonly Node[];
}

/** Errors that arise only because the fragment is parsed without its loop or class. */
const OUT_OF_CONTEXT = /^(IllegalBreakContinue|InvalidPrivateFieldResolution|UnexpectedSuper|SuperNotAllowed)$/;

export function parseStatements(text: string, script: ParsedScript, cursor: Cursor): Fragment | undefined {
  const owner = selfAndAncestors(cursor.parent ?? cursor).find(({ node }) => isFunction(node))?.node;
  const { async, generator } = isFunction(owner)
    ? owner
    : { async: script.dialect.sourceType === 'module', generator: false };
  const source = `${async ? 'async ' : ''}function${generator ? '*' : ''} _(){;${text}\n}`;
  try {
    const { program, comments, errors } = parseWithFlow(source, {
      ...script.dialect,
      errorRecovery: true,
      attachComment: false,
    });
    const [wrapper, escaped] = program.body;
    if (escaped || wrapper?.type !== 'FunctionDeclaration') return undefined;
    if (errors?.some(({ reasonCode }) => !OUT_OF_CONTEXT.test(reasonCode))) return undefined;
    return { source, comments: comments ?? [], nodes: wrapper.body.body.slice(1) };
  } catch {
    return undefined;
  }
}

/** The items of an array or object literal whose text is given with its brackets. */
export function parseItems(literal: string, script: ParsedScript, cursor: Cursor): Fragment | undefined {
  const fragment = parseStatements(`void ${literal}`, script, cursor);
  const [statement, escaped] = fragment?.nodes ?? [];
  if (!fragment || escaped || statement?.type !== 'ExpressionStatement') return undefined;
  const items = statement.expression.type === 'UnaryExpression' ? itemsOf(statement.expression.argument) : undefined;
  return items && { ...fragment, nodes: items };
}

export function parseExpression(text: string, script: ParsedScript, cursor: Cursor): Fragment | undefined {
  // If the text ends in a comma, the second item makes a hole of it, and the list is refused.
  const fragment = parseItems(`[${text}\n,0]`, script, cursor);
  return fragment?.nodes.length === 2 ? { ...fragment, nodes: fragment.nodes.slice(0, 1) } : undefined;
}

/** The items of an object literal, or of an array literal without holes. */
export function itemsOf(node: Node): readonly Node[] | undefined {
  if (node.type === 'ObjectExpression') return node.properties;
  return node.type === 'ArrayExpression' && node.elements.every((item) => item !== null) ? node.elements : undefined;
}
