// Code that a compiler, bundler or framework reads without running it. A switch there would break the build.
import { isFlow, isTypeScript, type Node } from '@babel/types';
import type { ParsedSource } from '../syntax/parse.js';
import { isCopiedOption } from './angular-constants.js';
import { aboveCasts, type Cursor, dottedName, ownNodes, selfAndAncestors, startOf, withoutCasts } from './cursor.js';
import { macrosOf } from './macros.js';
import { isCondition } from './positions.js';

const SPECIFIER_CALL =
  /^(import|require(\.(resolve|context|ensure))?|import\.meta\.(glob\w*|resolve|hot\.accept)|module\.hot\.accept)$/;
const BUILD_CONSTANT =
  /^(process\.(env|browser|server|client)|import\.meta\.(env|hot|server|client|dev|vitest)|module\.hot|__[A-Z_]+__)$/;
const ROUTE_FILE =
  /(^|\/)(pages\/.+|app\/(.+\/)?(page|layout|route|default|not-found|sitemap|robots|manifest|[\w-]*(icon|image)\d*)|middleware|proxy|\+[\w.@-]+)\.\w+$/;
const ROUTE_CONFIG =
  /^(config|runtime|dynamic|dynamicParams|revalidate|fetchCache|preferredRegion|maxDuration|experimental_ppr|unstable_\w+|metadata|viewport|prerender|ssr|csr|trailingSlash)$/;
/** TypeScript nodes that hold running code. */
const RUNNING = /^TS(ModuleDeclaration|ModuleBlock|ParameterProperty|ExportAssignment)$/;

/** Why nothing at or beneath this cursor may be switched, if that is so. */
export function staticRegion(parsed: ParsedSource, cursor: Cursor): string | undefined {
  const macros = macrosOf(parsed);
  for (const step of selfAndAncestors(cursor)) {
    const { node, parent } = step;
    if (isCopiedOption(node) && step.parent?.parent?.parent?.node.type === 'Decorator') return undefined;
    if (isType(node)) return 'types and enums are read by the compiler';
    if (/^(Directive|ImportDeclaration|ExportAllDeclaration)$/.test(node.type) || step.key === 'source') {
      return 'directives and imports are read by the compiler';
    }
    if (step.key === 'arguments' && parent && namesModule(parent.node)) return 'the bundler reads this argument';
    if (parent && macros.argumentsOf(parent.node) === 'static')
      return isFirstValue(step) ? undefined : 'the compiler reads this macro';
    if (node.type === 'VariableDeclarator' && node.init && macros.argumentsOf(node.init) === 'static') {
      return 'the compiler reads this macro';
    }
    if (macros.hoisted.has(node) || macros.evaluated.has(node)) return 'a macro reads this constant';
    if (isRouteConfig(parsed.path, step)) return 'the framework reads this route config';
    if (isWorklet(node)) return 'a worklet is compiled for another runtime';
    if (isStyledJsx(node) && step !== cursor) return 'the compiler reads this style';
    if (definesExport(node) && step !== cursor) return 'Node reads this to find the names that the file exports';
  }
  return undefined;
}

/** Why this node may not go inside a switch, although parts of it may. */
export function staticShape(parsed: ParsedSource, cursor: Cursor): string | undefined {
  // Every item of a long literal asks about the same node.
  if (!shapes.has(cursor.node)) shapes.set(cursor.node, findStaticShape(parsed, cursor));
  return shapes.get(cursor.node);
}

const shapes = new WeakMap<Node, string | undefined>();

function findStaticShape(parsed: ParsedSource, cursor: Cursor): string | undefined {
  const macros = macrosOf(parsed);
  const nodes = ownNodes(cursor.node);
  if (nodes.some((node) => macros.argumentsOf(node) && /^Call/.test(node.type))) return 'a macro must stay where it is';
  if (nodes.some((node) => node.type === 'CallExpression' && node.callee.type === 'Super')) {
    return 'super() must stay a statement of the constructor';
  }
  if (isBuildGuard(cursor)) return 'the bundler drops code by this condition';
  if (cursor.key === 'object' && isBuildConstant(cursor.node)) return 'the bundler replaces this name';
  if (isLexedExport(parsed.source, cursor)) return 'Node reads this to find the names that the file exports';
  return undefined;
}

/** The first value of Angular's `input(false)`. Only the options after it are for the compiler. */
function isFirstValue({ node, parent }: Cursor): boolean {
  const call = parent?.node;
  return (
    call?.type === 'CallExpression' && /^(input|model)$/.test(dottedName(call.callee)) && call.arguments[0] === node
  );
}

function isType(node: Node): boolean {
  return (isTypeScript(node) || isFlow(node)) && withoutCasts(node) === node && !RUNNING.test(node.type);
}

function namesModule(call: Node): boolean {
  if (call.type === 'CallExpression') return SPECIFIER_CALL.test(dottedName(call.callee));
  if (call.type !== 'NewExpression') return false;
  const name = dottedName(call.callee);
  const relative = call.arguments.some((argument) => dottedName(argument) === 'import.meta.url');
  // A queue's `new Worker(name, processor)` is no script.
  const [script, options] = call.arguments;
  const loadsScript = script?.type === 'NewExpression' || !options || options.type === 'ObjectExpression';
  return (name === 'Worker' && loadsScript) || name === 'SharedWorker' || (name === 'URL' && relative);
}

function isRouteConfig(path: string, { node, parent }: Cursor): boolean {
  const exported = parent?.parent?.node.type === 'ExportNamedDeclaration' && node.type === 'VariableDeclarator';
  return exported && ROUTE_CONFIG.test(dottedName(node.id)) && ROUTE_FILE.test(path);
}

function isWorklet(node: Node): boolean {
  return node.type === 'BlockStatement' && node.directives.some(({ value }) => value.value === 'worklet');
}

function isStyledJsx(node: Node): boolean {
  const attributes = node.type === 'JSXElement' ? node.openingElement.attributes : [];
  return attributes.some((attribute) => attribute.type === 'JSXAttribute' && attribute.name.name === 'jsx');
}

/** A condition that the bundler works out, any part of its comparison, or the branching that it heads. */
function isBuildGuard(cursor: Cursor): boolean {
  const { parent, key } = aboveCasts(cursor);
  if (parent?.node.type === 'BinaryExpression' || parent?.node.type === 'UnaryExpression') {
    if (isBuildGuard(parent)) return true;
  }
  const leftOfAnd = key === 'left' && parent?.node.type === 'LogicalExpression' && parent.node.operator === '&&';
  const condition = leftOfAnd || isCondition(cursor) || key === 'discriminant' ? cursor.node : conditionOf(cursor.node);
  return !!condition && ownNodes(condition).some(isBuildConstant);
}

function conditionOf(node: Node): Node | undefined {
  if (node.type === 'IfStatement' || node.type === 'ConditionalExpression') return node.test;
  return node.type === 'LogicalExpression' && node.operator === '&&' ? node.left : undefined;
}

function isBuildConstant(node: Node): boolean {
  if (node.type === 'UnaryExpression') return node.operator === 'typeof' && dottedName(node.argument) === 'window';
  return BUILD_CONSTANT.test(dottedName(node));
}

function definesExport(node: Node): boolean {
  if (node.type !== 'CallExpression' || dottedName(node.callee) !== 'Object.defineProperty') return false;
  return !!node.arguments[0] && /^(module\.)?exports$/.test(dottedName(node.arguments[0]));
}

/** Node's lexer reads `module.exports = require(…)`, and an object literal there for as long as its values are names. */
function isLexedExport(source: string, cursor: Cursor): boolean {
  const isExported = ({ key, parent }: Cursor): boolean =>
    key === 'right' &&
    parent?.node.type === 'AssignmentExpression' &&
    dottedName(parent.node.left) === 'module.exports';
  const steps = selfAndAncestors(cursor);
  const depth = steps.findIndex(isExported);
  const exported = steps[depth]?.node;
  if (exported?.type === 'CallExpression') return depth === 0 && dottedName(exported.callee) === 'require';
  if (exported?.type !== 'ObjectExpression') return false;
  const value = steps[depth - 2]?.node;
  return !value || (startOf(value) === startOf(cursor.node) && /[\p{ID_Start}_$]/u.test(source[startOf(value)] ?? ''));
}
