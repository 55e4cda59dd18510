// Finds the code outside of which a mutant cannot change a type, and so cannot cause or hide an error.
import * as t from '@babel/types';
import { nodeFinder } from '../../arid/syntax.js';
import type { Mutant } from '../../model/mutant.js';
import { contains, overlaps, rangeOf } from '../../syntax/code/lines.js';
import { isCall, isJsx, nameOf, unwrapped } from '../../syntax/code/syntax.js';
import type { Range } from '../../syntax/operator.js';
import { childrenOf, type ParsedSource } from '../../syntax/parse.js';
import { type NodePath, traverse } from '../../syntax/traverse.js';
import { laterCode } from './later-code.js';
import { declaresItsFields, returnsNothing } from './signatures.js';
import { leavesUnused, type UnusedOptions } from './unused-names.js';

export interface Confined {
  readonly mutant: Mutant;
  readonly region: Range;
  /** More code to check. A statement only nearly always confines: a call of any name may narrow a type. */
  readonly watched?: Range;
  /** The only part of the region whose function bodies matter. */
  readonly core?: Range;
  /** The region is a function, or the rest of one. */
  readonly isFlow?: boolean;
  /** The region is a declaration with an inferred type. It confines the mutant only if that type stays the same. */
  readonly name?: { readonly text: string; readonly offset: number; readonly isMember: boolean };
}

/** Calls that narrow a type, or that make the type of a list grow. */
const CHANGES_TYPES = /assert|invariant|^(ok|push|unshift)$/i;

/** A file as the compiler reads it: without its templates. */
export interface Scripts {
  readonly source: string;
  readonly programs: readonly NodePath[];
  /** In JavaScript, any method can give its class a field. */
  readonly isTypeScript: boolean;
}

export function scriptsOf({ source, scripts }: ParsedSource): Scripts {
  const programs: NodePath[] = [];
  for (const { ast } of scripts.filter(({ template }) => !template))
    traverse(ast, {
      Program(program) {
        programs.push(program);
        program.stop();
      },
    });
  return { source, programs, isTypeScript: scripts.every(({ typescript }) => typescript) };
}

/** A mutant that is in neither list has to be checked alone. */
export function confine(
  { source, programs, isTypeScript }: Scripts,
  mutants: readonly Mutant[],
  options: UnusedOptions,
): { confined: Confined[]; rejected: Mutant[] } {
  const finders = programs.map((program) => ({ range: rangeOf(program.node), nodeAt: nodeFinder(program) }));
  const [confined, rejected] = [[] as Confined[], [] as Mutant[]];
  const expected = linesWithExpectedErrors(source);
  // Only a check of the whole file finds that an expected error is gone.
  for (const mutant of mutants.filter(({ range }) => !expected.some((line) => overlaps(line, range)))) {
    const [start, end] = mutant.range;
    const nodePath = finders.find(({ range }) => contains(range, mutant.range))?.nodeAt({ start, end });
    // Two mutants that each take one of a name's two uses would leave it unused, so a group cannot show that error.
    const unused = nodePath && leavesUnused(mutant, nodePath, source, options);
    if (unused === 'yes') rejected.push(mutant);
    else if (nodePath && unused === 'no') confined.push(...confinedAt(nodePath, mutant, isTypeScript));
  }
  return { confined, rejected };
}

/** Each from the directive to the end of the line of code that it is about. */
function linesWithExpectedErrors(source: string): Range[] {
  const found = source.matchAll(/@ts-expect-error.*(?:\s*\/\/.*)*\s*.*/g);
  return [...found].map(({ index, 0: text }) => [index, index + text.length]);
}

function confinedAt(nodePath: NodePath, mutant: Mutant, isTypeScript: boolean): Confined[] {
  const declarations = variablesFilledBy(nodePath, mutant.range);
  for (const around of nodePath.getAncestry()) {
    if (!declarations.every((declared) => contains(rangeOf(around.node), declared))) continue;
    // It is the check of the class that finds a field left without a value.
    if (isTypeScript && isClosedConstructor(around, mutant.range))
      return [{ mutant, region: rangeOf(around.parentPath?.parent ?? around.node), core: rangeOf(around.node) }];
    const region =
      keepsType(mutant, nodePath) && around.isStatement()
        ? headOf(around, mutant.range)
        : regionAt(around, mutant.range);
    if (region === around.node && around.isFunction() && contains(rangeOf(around.node.body), mutant.range))
      return [{ mutant, region: laterCode(nodePath, mutant.range, around) ?? rangeOf(region), isFlow: true }];
    if (region) return [{ mutant, region: rangeOf(region), watched: watchedAround(around, mutant.range) }];
    const name = declaredName(around, mutant.range);
    if (name)
      return [
        {
          mutant,
          region: rangeOf(around.node),
          name: { text: nameOf(name), offset: rangeOf(name)[0], isMember: t.isClassBody(around.parent) },
        },
      ];
  }
  return [];
}

/** Those that have no first value. If the edit takes their last assignment, every read of them is an error. */
function variablesFilledBy({ scope }: NodePath, edit: Range): Range[] {
  return Object.values(scope.getAllBindings())
    .filter(({ path }) => path.isVariableDeclarator() && !path.node.init)
    .filter(({ constantViolations }) => constantViolations.some(({ node }) => contains(edit, rangeOf(node))))
    .map((binding) => rangeOf(binding.scope.block));
}

function isClosedConstructor({ node, parent }: NodePath, edit: Range): boolean {
  const isInBody = t.isClassMethod(node, { kind: 'constructor' }) && contains(rangeOf(node.body), edit);
  return isInBody && t.isClassBody(parent) && declaresItsFields(parent);
}

/** For a statement, the nearest function that confines, or else its whole declaration. */
function watchedAround(region: NodePath, edit: Range): Range | undefined {
  const confines = (outer: NodePath): boolean =>
    Boolean(
      (outer.isFunction() && regionAt(outer, edit)) || declaredName(outer, edit) || outer.parentPath?.isProgram(),
    );
  const outer = region.isStatement() ? region.find(confines) : undefined;
  return outer ? rangeOf(outer.node) : undefined;
}

/** The broken expression has the type that it had, so an error can only be in its own statement. */
function keepsType({ operator, description }: Mutant, nodePath: NodePath): boolean {
  if (operator === 'relational') return /^[<>]/.test(description);
  if (operator === 'arithmetic') return /^[*/%]/.test(description);
  // `const size = 5` has the type `5`.
  if (operator === 'number') return t.isBinaryExpression(nodePath.parent);
  return (
    /^(off-by-one|swap-arguments|assignment|regex|query-(text|limit))$/.test(operator) &&
    !description.includes('= becomes =')
  );
}

/** Of an `if` or a loop, only the part that holds the edit. */
function headOf(statement: NodePath, edit: Range): t.Node {
  const hasBody = statement.isIfStatement() || statement.isLoop();
  return (hasBody && childrenOf(statement.node).find((part) => contains(rangeOf(part), edit))) || statement.node;
}

function regionAt(path: NodePath, edit: Range): t.Node | undefined {
  const { node, parent } = path;
  if (t.isJSXOpeningElement(node) && t.isJSXElement(parent)) {
    // A component's attributes give the types of a function that is its child.
    const takesFunction = parent.children.some(
      (child) => t.isJSXExpressionContainer(child) && t.isFunction(child.expression),
    );
    return takesFunction ? parent : node;
  }
  // Only a component has a say in what its children are.
  if (path.listKey === 'children')
    return t.isJSXElement(parent) && !/^[a-z]\w*$/.test(nameOf(parent.openingElement)) ? parent : node;
  if (isJsx(node) && rangeOf(node)[0] < edit[0]) return node;
  if (t.isExpressionStatement(node)) {
    const call = unwrapped(node.expression);
    // The last call of a branch may be one that never returns, such as `notFound()`.
    const mayLeave =
      !path.getNextSibling().node && !t.isFunction(path.parentPath?.parent) && edit[0] === rangeOf(node)[0];
    return isCall(call) && !t.isSuper(call.callee) && !CHANGES_TYPES.test(nameOf(call)) && !mayLeave ? node : undefined;
  }
  if (t.isClassProperty(node) && node.typeAnnotation && node.value && contains(rangeOf(node.value), edit)) return node;
  if (!path.isFunction() || !contains(rangeOf(path.node.body), edit)) return undefined;
  return path.node.returnType || returnsNothing(path.node) ? node : undefined;
}

/** The name of a top-level function or variable, or of a method or a field. */
function declaredName(path: NodePath, edit: Range): t.Node | undefined {
  const { node } = path;
  const isInField = t.isClassProperty(node) && node.value && contains(rangeOf(node.value), edit);
  if ((isInField || t.isClassMethod(node, { kind: 'method' })) && t.isIdentifier(node.key))
    return path.getFunctionParent() ? undefined : node.key;
  const statement = t.isVariableDeclarator(node) ? path.parentPath : t.isFunctionDeclaration(node) ? path : undefined;
  const isTopLevel = t.isProgram(statement?.parent) || t.isExportDeclaration(statement?.parent);
  return isTopLevel && 'id' in node && t.isIdentifier(node.id) ? node.id : undefined;
}
