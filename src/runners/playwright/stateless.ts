// Tells from its source whether a file of tests can keep anything in a worker's memory once its tests have ended.
// A worker that has loaded only files which cannot may serve the next twin too. Whatever is not known to be safe counts
// as keeping state, which costs only a new worker.
import { readFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { dirname, resolve } from 'node:path';
import * as t from '@babel/types';
import { moduleFileAt } from '../../project/module-file.js';
import { isCall, isMember, nameOf, unwrapped } from '../../syntax/code/syntax.js';
import { parseScripts } from '../../syntax/parse.js';
import { type Binding, type NodePath, traverse } from '../../syntax/traverse.js';
import { isAlwaysReassigned } from './reassigned.js';

/** Playwright's `test`, under the names that it is usually given, and what comes with it. */
const playwrightName = /^(?:\w*[tT]est|it|setup|teardown|base|describe|expect|mergeTests|mergeExpects)$/;
/** What changes a list or an object. A map or a set that lasts would need a `new` at load, which is never allowed. */
const mutator =
  /\.(?:push|pop|(?:un)?shift|splice|sort|reverse|copyWithin|next)$|^Reflect\.|^Object\.(?:assign|define|set)/;
/** A browser keeps its clipboard when its contexts are closed. */
const clipboard = /clipboard|(?:Control|Meta)\+(?:Key)?V|Shift\+Insert/i;

export function isStateless(file: string): boolean {
  const files = new Set([file]);
  try {
    for (const one of files) {
      const imports = importsIfStateless(one);
      if (!imports) return false;
      for (const specifier of imports.filter((name) => name !== '@playwright/test' && !isBuiltin(name))) {
        const found = specifier.startsWith('.') ? moduleFileAt(resolve(dirname(one), specifier)) : undefined;
        if (!found || found.endsWith('.json')) return false;
        files.add(found);
      }
    }
    return true;
  } catch {
    return false; // It cannot be read or parsed.
  }
}

function importsIfStateless(file: string): string[] | undefined {
  const source = readFileSync(file, 'utf8');
  const imports: string[] = [];
  let keepsState = clipboard.test(source);
  for (const { ast } of parseScripts(file, source).scripts) {
    traverse(ast, {
      enter(path) {
        const specifier = specifierOf(path.node);
        if (specifier !== undefined) imports.push(specifier);
        else keepsState ||= runsAtLoad(path) ? makesLastingValue(path) : writesOutsideJourney(path);
      },
    });
  }
  return keepsState ? undefined : imports;
}

/** The empty string for one that is computed. Undefined if the node loads nothing. */
function specifierOf(node: t.Node): string | undefined {
  if (t.isImportDeclaration(node)) return node.importKind === 'type' ? undefined : node.source.value;
  if (t.isExportAllDeclaration(node) || t.isExportNamedDeclaration(node)) return node.source?.value;
  if (t.isImportExpression(node)) return t.isStringLiteral(node.source) ? node.source.value : '';
  if (!isCall(node) || !(t.isImport(node.callee) || t.isIdentifier(node.callee, { name: 'require' }))) return undefined;
  return t.isStringLiteral(node.arguments[0]) ? node.arguments[0].value : '';
}

/** It is in no function, or only in callbacks that run as the file loads, such as those of `describe` and `forEach`. */
function runsAtLoad(path: NodePath): boolean {
  const enclosing = path.getFunctionParent();
  if (!enclosing) return true;
  return isCall(enclosing.parent) && callsBackAtOnce(enclosing.parent) && runsAtLoad(enclosing);
}

function callsBackAtOnce({ callee }: t.CallExpression | t.OptionalCallExpression): boolean {
  const names = namesIn(callee);
  return names.includes('describe') || !names.some((name) => playwrightName.test(name));
}

/** At load, the project's own functions could make a closure or an object, and Node's could read a file of the twin. */
function makesLastingValue(path: NodePath): boolean {
  const { node, scope } = path;
  if (t.isNewExpression(node)) return nameOf(node) !== 'URL';
  if (t.isTaggedTemplateExpression(node) || t.isDecorator(node)) return true;
  if (!isCall(node)) return false;
  const handsOverCode = node.arguments.some((one) => t.isIdentifier(one) && isCode(scope.getBinding(one.name)));
  if (callsBackAtOnce(node) && handsOverCode) return true;
  const [root = '', ...rest] = namesIn(node.callee);
  const binding = scope.getBinding(root);
  if (playwrightName.test(root)) return t.isFunction(definitionOf(binding));
  if (!binding) return t.isFunction(unwrapped(node.callee)) || root === 'fetch';
  // Only the methods that every list and text has are known to run none of the project's code.
  const isListOrText = rest.length > 0 && (nameOf(node) in [] || nameOf(node) in String.prototype);
  return !isListOrText && !/^(?:node:)?(?:path|url)$/.test(moduleOf(binding) ?? '');
}

/** A journey may change its own variables, and the fields of an object that it has made. */
function writesOutsideJourney(path: NodePath): boolean {
  const { node } = path;
  const isOwn = (binding: Binding | undefined): binding is Binding =>
    binding !== undefined && !runsAtLoad(binding.path);
  if (isCall(node))
    return isMember(node.callee) && mutator.test(namesIn(node).join('.')) && !isFresh(node.callee.object);
  const target = t.isAssignmentExpression(node) || t.isForXStatement(node) ? node.left : targetOf(node);
  if (!target || t.isVariableDeclaration(target)) return false;
  const plain = unwrapped(target);
  const variable = t.isIdentifier(plain) ? path.scope.getBinding(plain.name) : undefined;
  if (t.isIdentifier(plain)) return !isOwn(variable) && !isAlwaysReassigned(variable);
  return !(isMember(plain) && isFresh(plain.object));

  function isFresh(object: t.Node): boolean {
    const method = path.findParent((parent) => parent.isFunction() && !parent.isArrowFunctionExpression())?.node;
    if (t.isThisExpression(object)) return t.isClassMethod(method, { static: false });
    const binding = t.isIdentifier(object) ? path.scope.getBinding(object.name) : undefined;
    const made = isOwn(binding) && binding.constant ? definitionOf(binding) : object;
    return t.isArrayExpression(made) || t.isObjectExpression(made) || t.isNewExpression(made);
  }
}

function targetOf(node: t.Node): t.Node | undefined {
  return t.isUpdateExpression(node) || t.isUnaryExpression(node, { operator: 'delete' }) ? node.argument : undefined;
}

/** `a`, `b` and `c` for `a.b().c`. An audit puts a skipped journey in a conditional, whose last arm is the original. */
function namesIn(node: t.Node): string[] {
  const plain = unwrapped(node);
  if (t.isConditionalExpression(plain)) return namesIn(plain.alternate);
  if (isCall(plain)) return namesIn(plain.callee);
  return isMember(plain) ? [...namesIn(plain.object), nameOf(plain)] : [nameOf(plain)];
}

function definitionOf(binding: Binding | undefined): t.Node | undefined {
  const node = binding?.path.node;
  return t.isVariableDeclarator(node) && node.init && t.isIdentifier(node.id) ? unwrapped(node.init) : node;
}

function moduleOf({ path }: Binding): string | undefined {
  return specifierOf(t.isVariableDeclarator(path.node) ? (path.node.init ?? path.node) : path.parent);
}

/** A function, or an import, which may be one. */
function isCode(binding: Binding | undefined): boolean {
  return binding !== undefined && (moduleOf(binding) !== undefined || t.isFunction(definitionOf(binding)));
}
