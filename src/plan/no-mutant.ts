// Says why a line has nothing to break.
import * as t from '@babel/types';
import { codeWithin, holdsNoCode } from '../syntax/code/inert.js';
import { Lines, rangeOf } from '../syntax/code/lines.js';
import { Tokens } from '../syntax/code/tokens.js';
import { loadsModule } from '../syntax/code/values.js';
import { wordsOf } from '../syntax/code/words.js';
import { bindingOf, markupOf, templateOf } from '../syntax/markup/template.js';
import { outermostFirst, type ParsedSource } from '../syntax/parse.js';
import { type NodePath, traverse } from '../syntax/traverse.js';

export const NoMutant = {
  blank: 'blank, a comment or plain markup',
  structure: 'only brackets or keywords',
  declaration: 'an import, a type or a declaration',
  reformatted: 'only its formatting or its types changed',
  untouched: 'no break touches what changed',
  neutral: 'the app does the same without the edit',
  pointless: 'every break would crash at once or change nothing',
  unbreakable: 'no operator applies',
  unswitchable: 'read before the app runs',
} as const;
export type NoMutantReason = (typeof NoMutant)[keyof typeof NoMutant];

/** A line's reason is the last of these that any of its words has. */
const BY_WEIGHT = [NoMutant.blank, NoMutant.structure, NoMutant.declaration, NoMutant.unbreakable];
const [STRUCTURE, DECLARATION, CODE] = [1, 2, 3];

const PUNCTUATION = /^([{}[\]<>/`:?=*]|=>|\.\.\.|\$\{)$/;
const KEYWORD =
  /^(if|while|switch|else|try|catch|finally|do|default|return|as|const|let|var|export|async|function|class|extends|implements|static|public|private|protected|readonly|abstract|override|get|set)$/;

/** For each line, the reason that holds if no operator finds a node on it. */
export function reasonsForNoMutant(parsed: ParsedSource): (line: number) => NoMutantReason {
  const [tokens, lines] = [new Tokens(parsed), new Lines(parsed.source)];
  const weightAt = new Uint8Array(parsed.source.length).fill(CODE);
  const isMarkup = new Uint8Array(parsed.source.length);
  const enter = (path: NodePath): void => {
    // In a template, only the expressions are code.
    if (path.isProgram() || bindingOf(path.node)) isMarkup.fill(templateOf(path.node) ? 1 : 0, ...rangeOf(path.node));
    if (markupOf(path.node)) return;
    const weight = isBareTag(path.node) ? STRUCTURE : onlyDeclares(path) ? DECLARATION : CODE;
    if (weight === CODE) return;
    weightAt.fill(weight, ...rangeOf(path.node));
    for (const part of codeWithin(path)) {
      weightAt.fill(CODE, ...rangeOf(part.node));
      part.traverse({ enter });
    }
    path.skip();
  };
  for (const { ast } of outermostFirst(parsed)) traverse(ast, { enter });

  const weights = new Map(
    tokens.all.flatMap(({ start }) => (isMarkup[start] ? [] : [[lines.lineAt(start), STRUCTURE]])),
  );
  for (const { offset, text } of wordsOf(tokens).filter((word) => !isMarkup[word.offset])) {
    const weight = PUNCTUATION.test(text) || KEYWORD.test(text) ? STRUCTURE : (weightAt[offset] ?? CODE);
    const line = lines.lineAt(offset);
    weights.set(line, Math.max(weight, weights.get(line) ?? 0));
  }
  return (line) => BY_WEIGHT[weights.get(line) ?? 0] ?? NoMutant.unbreakable;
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
