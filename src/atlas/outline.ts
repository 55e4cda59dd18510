// A source file as the stored map sees it: functions that journeys enter, and the rest, which runs at load.
import { createHash } from 'node:crypto';
import * as t from '@babel/types';
import { endOf, startOf } from '../instrument/spot.js';
import { childrenOf, parseSource } from '../plan/parse.js';

export interface OutlinedFunction {
  /** The names that enclose it, and its place among equals. */
  readonly key: string;
  /** Of its own code, without the bodies of the functions within it. */
  readonly hash: string;
  readonly range: readonly [start: number, end: number];
  /** Where a probe can go: at the start of its block, or round its expression. */
  readonly entry: { readonly at: number; readonly closeAt?: number };
}

export interface Outline {
  /** Of all that runs when the file is loaded. */
  readonly load: string;
  /** What each imported name stands for. */
  readonly imports: Readonly<Record<string, string>>;
  /** Outer ones first. */
  readonly functions: readonly OutlinedFunction[];
}

export function hashOf(text: string | Buffer): string {
  return createHash('sha256').update(text).digest('base64url').slice(0, 16);
}

/** Frameworks read `() => import(…)` as text, so it takes no probe and counts as part of what is round it. */
function takesProbe(node: t.Node): node is t.Function {
  return t.isFunction(node) && !(t.isCallExpression(node.body) && t.isImport(node.body.callee));
}

/** Throws `UnreadableSource`. */
export function outline(path: string, source: string): Outline {
  const { scripts } = parseSource(path, source);
  const functions: OutlinedFunction[] = [];
  const counts = new Map<string, number>();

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
    const hash = hashOf(source.slice(startOf(node), startOf(body)) + ownText(body, key));
    functions.splice(index, 0, { key, hash, range: [startOf(node), endOf(node)], entry: entryOf(body) });
  }

  const imports: Record<string, string> = {};
  const load = scripts.flatMap(({ ast: { program } }) => {
    // A component's markup can use anything that its scripts declare.
    if (/\.(vue|svelte)$/i.test(path)) return ownText(program, '');
    const statements = program.body.map((statement) => {
      if (!t.isImportDeclaration(statement)) {
        // Its functions are outlined even where it runs nothing at load.
        const text = ownText(statement, '');
        return onlyDeclares(statement) ? [] : [text];
      }
      if (statement.importKind === 'type') return [];
      for (const one of statement.specifiers) {
        imports[one.local.name] =
          `${statement.source.value} ${t.isImportSpecifier(one) ? nameOf(one.imported) : one.type}`;
      }
      return [statement.source.value];
    });
    return [...program.directives.map(({ value }) => value.value), ...statements.flat()];
  });
  const markup = scripts.reduceRight(
    (text, { ast, attributes }) =>
      attributes ? text.slice(0, startOf(ast.program)) + text.slice(endOf(ast.program)) : '',
    source,
  );
  return { load: hashOf(JSON.stringify([load, markup])), imports, functions };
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
