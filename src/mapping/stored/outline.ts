// A source file as the stored map sees it: functions that journeys enter, and the rest, which runs at load.

import { createHash } from 'node:crypto';
import * as t from '@babel/types';
import { namesInText } from '../../base/text.js';
import { endOf, startOf } from '../../instrument/cursor.js';
import { hasMarkup } from '../../project/source-kinds.js';
import { childrenOf, parseScripts } from '../../syntax/parse.js';

export interface OutlinedFunction {
  /** The names that enclose it, and its place among equals. */
  readonly key: string;
  /** Of its own code, without the bodies of the functions within it, and of what the names in that code stand for. */
  readonly hash: string;
  readonly range: readonly [start: number, end: number];
  /** Where a probe can go: at the start of its block, or round its expression. */
  readonly entry: { readonly at: number; readonly closeAt?: number };
}

export interface Outline {
  /** A hash of all that runs when the file is loaded, and of all that other files can find in it. */
  readonly load: string;
  /** Outer ones first. */
  readonly functions: readonly OutlinedFunction[];
}

export function hashOf(text: string | Buffer): string {
  return createHash('sha256').update(text).digest('base64url').slice(0, 16);
}

/** Frameworks read `() => import(…)` as text, so it takes no probe and counts as part of the code around it. */
function takesProbe(node: t.Node): node is t.Function {
  return t.isFunction(node) && !(t.isCallExpression(node.body) && t.isImport(node.body.callee));
}

/** Throws `UnreadableSource`. */
export function outline(path: string, source: string): Outline {
  const { scripts } = parseScripts(path, source);
  const functions: OutlinedFunction[] = [];
  const counts = new Map<string, number>();
  const meanings = new Map(scripts.flatMap(({ ast }) => ast.program.body.flatMap(declaredNames)));
  // Code that is unchanged does something else once a name in it stands for another import, or hides a global.
  const hashOfCode = (text: string): string =>
    hashOf(JSON.stringify([text, namesInText(text).map((word) => meanings.get(word))]));

  /** The text of a node with each function's body left out. Each such function is added to the outline. */
  function ownText(node: t.Node, trail: string): string {
    let [text, from] = ['', startOf(node)];
    for (const found of outermostFunctions(node, trail)) {
      add(found.node, found.trail);
      text += source.slice(from, startOf(found.node.body));
      from = endOf(found.node.body);
    }
    return text + source.slice(from, endOf(node));
  }

  function add(node: t.Function, trail: string): void {
    const count = counts.get(trail) ?? 0;
    counts.set(trail, count + 1);
    const key = count === 0 ? trail : `${trail}#${count}`;
    const index = functions.length;
    const { body } = node;
    const hash = hashOfCode(source.slice(startOf(node), startOf(body)) + ownText(body, key));
    functions.splice(index, 0, { key, hash, range: [startOf(node), endOf(node)], entry: entryOf(body) });
  }

  const load = scripts.flatMap(({ ast: { program } }) => {
    // A component's markup can use anything that its scripts declare.
    if (hasMarkup(path)) return ownText(program, '');
    const statements = program.body.map((statement) => {
      if (t.isImportDeclaration(statement)) return statement.importKind === 'type' ? [] : [statement.source.value];
      // Its functions are outlined even where it runs nothing at load.
      const text = ownText(statement, '');
      if (!onlyDeclares(statement)) return [text];
      // Unchanged code can find a new export with `import *` or by convention, and a script's functions are globals.
      return t.isExportDeclaration(statement) || !isModule(program) ? declaredNames(statement).flat() : [];
    });
    return [...program.directives.map(({ value }) => value.value), ...statements.flat()];
  });
  const markup = scripts.reduceRight(
    (text, { ast }) => text.slice(0, startOf(ast.program)) + text.slice(endOf(ast.program)),
    hasMarkup(path) ? source : '',
  );
  return { load: hashOfCode([...load, markup].join('\n')), functions };
}

/** In source order. */
function outermostFunctions(node: t.Node, trail: string): { node: t.Function; trail: string }[] {
  const name = nameOf(node);
  const own = name ? `${trail}/${name}` : trail;
  if (takesProbe(node)) return [{ node, trail: name ? own : `${trail}/()` }];
  return childrenOf(node)
    .flatMap((child) => outermostFunctions(child, own))
    .sort((a, b) => startOf(a.node) - startOf(b.node));
}

function nameOf(node: t.Node): string {
  if (t.isIdentifier(node)) return node.name;
  if (t.isStringLiteral(node)) return node.value;
  const name = Reflect.get(node, 'id') ?? Reflect.get(node, 'key');
  return t.isNode(name) ? nameOf(name) : '';
}

function entryOf(body: t.Node): OutlinedFunction['entry'] {
  if (!t.isBlockStatement(body)) return { at: startOf(body), closeAt: endOf(body) };
  const directive = body.directives.at(-1);
  return { at: directive ? endOf(directive) : startOf(body) + 1 };
}

/** Types and named functions do nothing until some other code uses them. */
function onlyDeclares(statement: t.Node): boolean {
  if (t.isExportNamedDeclaration(statement) && statement.declaration) return onlyDeclares(statement.declaration);
  if (t.isVariableDeclaration(statement))
    return statement.declarations.every(({ id, init }) => t.isIdentifier(id) && init && takesProbe(init));
  return (
    t.isFunctionDeclaration(statement) || t.isTSInterfaceDeclaration(statement) || t.isTSTypeAliasDeclaration(statement)
  );
}

function isModule({ body }: t.Program): boolean {
  return body.some((statement) => t.isImportDeclaration(statement) || t.isExportDeclaration(statement));
}

/** The imports and functions that a statement declares. Frameworks tell handlers apart by how many parameters they have. */
function declaredNames(statement: t.Node): [name: string, meaning: string][] {
  const named = (id: t.Node, { params }: t.Function): [string, string] => [nameOf(id), `function ${params.length}`];
  if (t.isExportNamedDeclaration(statement) && statement.declaration) return declaredNames(statement.declaration);
  if (t.isFunctionDeclaration(statement)) return [named(statement, statement)];
  if (t.isVariableDeclaration(statement))
    return statement.declarations.flatMap(({ id, init }) => (t.isFunction(init) ? [named(id, init)] : []));
  if (!t.isImportDeclaration(statement)) return [];
  return statement.specifiers.map((one) => [
    one.local.name,
    `${statement.source.value} ${t.isImportSpecifier(one) ? nameOf(one.imported) : one.type}`,
  ]);
}
