// Says why a line has nothing to break.
import * as t from '@babel/types';
import { holdsNoCode } from './code/inert.js';
import { Lines, rangeOf } from './code/lines.js';
import { Tokens } from './code/tokens.js';
import { loadsModule } from './code/values.js';
import { wordsOf } from './code/words.js';
import type { ParsedSource } from './parse.js';
import { type NodePath, traverse } from './traverse.js';

export const Idle = {
  blank: 'blank, a comment or markup',
  structure: 'only brackets or keywords',
  declaration: 'an import, a type or a declaration',
  reformatted: 'only its formatting changed',
  unbreakable: 'no operator applies',
  static: 'read before the app runs',
  destructive: 'a break could update or delete the wrong data',
} as const;
export type IdleReason = (typeof Idle)[keyof typeof Idle];

/** A line's reason is the last of these that any of its words has. */
const BY_WEIGHT = [Idle.blank, Idle.structure, Idle.declaration, Idle.unbreakable];
const [STRUCTURE, DECLARATION, CODE] = [1, 2, 3];

const PUNCTUATION = /^([{}[\]<>/`:?=*]|=>|\.\.\.|\$\{)$/;
const KEYWORD =
  /^(if|while|switch|else|try|catch|finally|do|default|return|as|const|let|var|export|async|function|class|extends|implements|static|public|private|protected|readonly|abstract|override|get|set)$/;

/** For each line, the reason that holds if no operator finds a site on it. */
export function idleReasons(parsed: ParsedSource): (line: number) => IdleReason {
  const [tokens, lines] = [new Tokens(parsed), new Lines(parsed.source)];
  const weightAt = new Uint8Array(parsed.source.length).fill(CODE);
  const enter = (path: NodePath): void => {
    const weight = isBareTag(path.node) ? STRUCTURE : onlyDeclares(path) ? DECLARATION : CODE;
    if (weight === CODE) return;
    weightAt.fill(weight, ...rangeOf(path.node));
    path.skip();
  };
  for (const { ast } of parsed.scripts) traverse(ast, { enter });

  const weights = new Map(tokens.all.map(({ start }) => [lines.lineAt(start), STRUCTURE]));
  for (const { offset, text } of wordsOf(tokens)) {
    const weight = PUNCTUATION.test(text) || KEYWORD.test(text) ? STRUCTURE : (weightAt[offset] ?? CODE);
    const line = lines.lineAt(offset);
    weights.set(line, Math.max(weight, weights.get(line) ?? 0));
  }
  return (line) => BY_WEIGHT[weights.get(line) ?? 0] ?? Idle.unbreakable;
}

function isBareTag(node: t.Node): boolean {
  return t.isJSXClosingElement(node) || (t.isJSXOpeningElement(node) && node.attributes.length === 0);
}

function onlyDeclares(path: NodePath): boolean {
  const { node, parent } = path;
  if (t.isExportNamedDeclaration(node)) return !node.declaration || node.exportKind === 'type';
  if (t.isClassProperty(node) && !node.value) return true;
  if (t.isIdentifier(node)) {
    if (t.isVariableDeclarator(parent) && parent.init) {
      const isGivenBelow = parent.init.loc?.start.line !== node.loc?.start.line;
      return (path.key === 'id' && isGivenBelow) || t.isFunction(parent.init) || loadsModule(parent.init);
    }
    const isExported = t.isExportDefaultDeclaration(parent) || path.key === 'superClass';
    const isInPattern = t.isPattern(parent) || t.isRestElement(parent) || t.isObjectPattern(path.parentPath?.parent);
    return isExported || isInPattern || path.listKey === 'params' || /^(id|param|parameter)$/.test(String(path.key));
  }
  return t.isExportAllDeclaration(node) || t.isDirective(node) || loadsModule(node) || holdsNoCode(path);
}
