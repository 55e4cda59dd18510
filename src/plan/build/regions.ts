// Finds the code outside of which a mutant cannot change a type, and so cannot cause or hide an error.
import * as t from '@babel/types';
import { nodeFinder } from '../../arid/syntax.js';
import type { Mutant } from '../../model/mutant.js';
import { contains, overlaps, rangeOf } from '../../syntax/code/lines.js';
import { nameOf } from '../../syntax/code/syntax.js';
import type { Range } from '../../syntax/operator.js';
import { childrenOf, type ParsedSource } from '../../syntax/parse.js';
import { type NodePath, traverse } from '../../syntax/traverse.js';
import { affectedCode } from './affected-code.js';
import { closedRegionAt, type SteersFlow } from './closed-regions.js';
import { laterCode } from './later-code.js';
import { declaresItsFields } from './signatures.js';
import { conditionsAbove } from './tested-values.js';
import { leavesUnused, type UnusedOptions } from './unused-names.js';

export interface Confined {
  readonly mutant: Mutant;
  /** Holds the edit. */
  readonly region: Range;
  /** The code outside the region in which the mutant can cause or hide an error too. */
  readonly elsewhere: readonly Range[];
  /** The only part of the region whose function bodies matter. */
  readonly core?: Range;
  /** The region is a declaration with an inferred type. It confines the mutant only if that type stays the same. */
  readonly name?: { readonly text: string; readonly offset: number; readonly isMember: boolean };
}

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
  steersFlow: SteersFlow,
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
    if (!nodePath || unused !== 'no') continue;
    const found = confinedAt(nodePath, mutant, isTypeScript, steersFlow);
    if (!found) continue;
    const others = [...(found.elsewhere ?? []), ...conditionsAbove(nodePath, mutant)];
    confined.push({ ...found, mutant, elsewhere: others.filter((other) => !contains(found.region, other)) });
  }
  return { confined, rejected };
}

/** Each from the directive to the end of the line of code that it is about. */
function linesWithExpectedErrors(source: string): Range[] {
  const found = source.matchAll(/@ts-expect-error.*(?:\s*\/\/.*)*\s*.*/g);
  return [...found].map(({ index, 0: text }) => [index, index + text.length]);
}

function confinedAt(
  nodePath: NodePath,
  mutant: Mutant,
  isTypeScript: boolean,
  steersFlow: SteersFlow,
): (Pick<Confined, 'region'> & Partial<Confined>) | undefined {
  const edit = mutant.range;
  const staysSame = keepsType(mutant, nodePath);
  const scopes = staysSame ? [] : variablesAssignedBy(nodePath, edit);
  const mayFollow = isTypeScript && !staysSame && scopes.length === 0;
  const [first, ...elsewhere] = (mayFollow && affectedCode(nodePath, mutant, steersFlow)) || [];
  if (first) return { region: first, elsewhere };
  for (const around of nodePath.getAncestry()) {
    if (!scopes.every((scope) => contains(rangeOf(around.node), scope))) continue;
    // It is the check of the class that finds a field left without a value.
    if (isTypeScript && isClosedConstructor(around, edit))
      return { region: rangeOf(around.parentPath?.parent ?? around.node), core: rangeOf(around.node) };
    const region = staysSame && around.isStatement() ? headOf(around, edit) : closedRegionAt(around, edit, steersFlow);
    if (region === around.node && around.isFunction())
      return { region: laterCode(nodePath, edit, around) ?? rangeOf(region) };
    if (region) return { region: rangeOf(region) };
    const name = declaredName(around, edit);
    if (name)
      return {
        region: rangeOf(around.node),
        name: { text: nameOf(name), offset: rangeOf(name)[0], isMember: t.isClassBody(around.parent) },
      };
  }
  return undefined;
}

/** Gives their scopes. Without its last assignment, a variable has no value, or is narrowed as a constant is. */
function variablesAssignedBy({ scope }: NodePath, edit: Range): Range[] {
  return Object.values(scope.getAllBindings())
    .filter(({ constantViolations }) => constantViolations.some(({ node }) => contains(edit, rangeOf(node))))
    .map((binding) => rangeOf(binding.scope.block));
}

function isClosedConstructor({ node, parent }: NodePath, edit: Range): boolean {
  const isInBody = t.isClassMethod(node, { kind: 'constructor' }) && contains(rangeOf(node.body), edit);
  return isInBody && t.isClassBody(parent) && declaresItsFields(parent);
}

/** The broken expression has the type that it had, so an error can only be in its own statement. */
function keepsType({ operator, description }: Mutant, nodePath: NodePath): boolean {
  if (operator === 'relational') return /^[<>]/.test(description);
  if (operator === 'arithmetic') return /^[*/%]/.test(description);
  // `const size = 5` has the type `5`, and `size === 5` narrows to it.
  if (operator === 'number')
    return t.isBinaryExpression(nodePath.parent) && !/^([!=]==?|in)$/.test(nodePath.parent.operator);
  if (operator === 'assignment') return /^(\+\+|--|[-+*/%]=) becomes (\+\+|--|[-+*/%]=)$/.test(description);
  return operator === 'regex' && nodePath.isRegExpLiteral();
}

/** Of an `if` or a loop, only the part that holds the edit. */
function headOf(statement: NodePath, edit: Range): t.Node {
  const hasBody = statement.isIfStatement() || statement.isLoop();
  return (hasBody && childrenOf(statement.node).find((part) => contains(rangeOf(part), edit))) || statement.node;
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
