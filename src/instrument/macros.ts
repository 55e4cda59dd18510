// The calls in a file that a framework's compiler expands, and that must keep their shape for it.

import type { Node, TSEnumDeclaration, VariableDeclarator } from '@babel/types';
import { sourceKindOf } from '../project/source-kinds.js';
import { childrenOf, type ParsedSource } from '../syntax/parse.js';
import { angularConstants } from './angular-constants.js';
import { descendants, dottedName, withoutCasts } from './cursor.js';

export interface Macros {
  /** A macro cannot go inside a switch. Its arguments are `static`, unless the compiler treats them as `code`. */
  argumentsOf(node: Node): 'static' | 'code' | undefined;
  /** Constants that a Vue macro names. Vue hoists them out of the set-up, but only in a component with one script. */
  readonly hoisted: ReadonlySet<Node>;
  /** Constants that Angular's compiler works out without running them. */
  readonly evaluated: ReadonlySet<Node>;
}

const VUE_MACRO = /^(withDefaults|define(Props|Emits|Model|Options|Slots|Expose|PageMeta|Page|RouteRules))$/;
const SVELTE_RUNE = /^\$(state|derived|effect|props|bindable|inspect|host)(\.\w+)?$/;
const MACRO_PACKAGE = /^(@?next\/font\/|next\/dynamic$|@stylexjs\/stylex$)|[./]macro$/;
const ANGULAR_MACRO = /^([A-Z]\w+|input|output|model|(view|content)Child(ren)?)$/;
const TANSTACK_MACRO = /^create((Lazy)?FileRoute|ServerFn|Middleware)$/;
const CONSTANT = /Literal$|^TemplateElement$|^(Unary|Binary|Logical|Conditional|Sequence)Expression$/;

const known = new WeakMap<ParsedSource, Macros>();

export function macrosOf(parsed: ParsedSource): Macros {
  const macros = known.get(parsed) ?? findMacros(parsed);
  known.set(parsed, macros);
  return macros;
}

function findMacros({ path, scripts: all }: ParsedSource): Macros {
  const scripts = all.filter(({ template }) => !template);
  const statements = scripts.flatMap(({ ast }) => ast.program.body);
  const imported = new Set(statements.flatMap(importedMacros));
  const vue = sourceKindOf(path) === 'vue';
  const svelte = sourceKindOf(path.replace(/\.[jt]s$/i, '')) === 'svelte';
  const argumentsOf: Macros['argumentsOf'] = (node) => {
    const name = calledName(node);
    if (svelte && SVELTE_RUNE.test(name)) return 'code';
    return (vue && VUE_MACRO.test(name)) || imported.has(name.split('.')[0] ?? '') ? 'static' : undefined;
  };
  const setup = vue && scripts.length === 1 ? statements : [];
  const calls = setup.flatMap((statement) => descendants(statement)).filter(argumentsOf);
  const named = new Set(calls.flatMap((call) => descendants(call)).map(dottedName));
  const constants = setup.flatMap(constantsOf);
  const hoisted = new Set(constants.filter(({ id }) => named.has(dottedName(id))));
  return { argumentsOf, hoisted, evaluated: angularConstants(statements) };
}

function constantsOf(statement: Node): (TSEnumDeclaration | VariableDeclarator)[] {
  if (statement.type === 'TSEnumDeclaration') return [statement];
  if (statement.type !== 'VariableDeclaration' || statement.kind !== 'const') return [];
  return statement.declarations.filter(({ init }) => init && isConstant(init));
}

function isConstant(expression: Node): boolean {
  const node = withoutCasts(expression);
  return CONSTANT.test(node.type) && childrenOf(node).every(isConstant);
}

function importedMacros(statement: Node): string[] {
  if (statement.type !== 'ImportDeclaration') return [];
  const names = statement.specifiers.map(({ local }) => local.name);
  if (statement.source.value === '@angular/core') return names.filter((name) => ANGULAR_MACRO.test(name));
  if (statement.source.value.startsWith('@tanstack/')) return names.filter((name) => TANSTACK_MACRO.test(name));
  const asMacro = statement.attributes?.some(({ value }) => value.value === 'macro');
  return asMacro || MACRO_PACKAGE.test(statement.source.value) ? names : [];
}

function calledName(node: Node): string {
  if (node.type === 'CallExpression') return dottedName(node.callee);
  if (node.type === 'TaggedTemplateExpression') return dottedName(node.tag);
  const name = node.type === 'JSXElement' ? node.openingElement.name : undefined;
  return name?.type === 'JSXIdentifier' ? name.name : '';
}
