// Follows an edit through the local variables whose types it can change, to the few places that use them.
import * as t from '@babel/types';
import type { Mutant } from '../../model/mutant.js';
import { contains, rangeOf } from '../../syntax/code/lines.js';
import { nodesIn } from '../../syntax/code/syntax.js';
import type { Range } from '../../syntax/operator.js';
import type { NodePath } from '../../syntax/traverse.js';
import { changesLaterTypes, closedRegionAt, type SteersFlow } from './closed-regions.js';
import { mentionsIn, mentionsOf } from './mentions.js';
import { narrowedBy } from './narrowed-names.js';

/** Past this many, checking the rest of the function is no slower. */
const MAX_PLACES = 60;

/** Code to check, and the places outside of it whose types can change with it. */
interface Step {
  readonly region: t.Node;
  readonly next: readonly NodePath[];
}

/** The first range holds the edit. Undefined if the edit can matter to its function as a whole. For TypeScript only. */
export function affectedCode(edited: NodePath, mutant: Mutant, steersFlow: SteersFlow): Range[] | undefined {
  const regions = new Set<t.Node>();
  const places = new Set([edited]);
  for (const place of places) {
    const step = stepFrom(place, mutant, regions.size === 0, steersFlow);
    if (!step || places.size > MAX_PLACES) return undefined;
    regions.add(step.region);
    for (const next of step.next) places.add(next);
  }
  return [...regions].map(rangeOf);
}

function stepFrom(place: NodePath, mutant: Mutant, isEdited: boolean, steersFlow: SteersFlow): Step | undefined {
  const range = isEdited ? mutant.range : rangeOf(place.node);
  for (const around of place.getAncestry()) {
    const region = closedRegionAt(around, range, steersFlow);
    if (t.isFunction(region) && contains(rangeOf(region), mutant.range)) return undefined;
    if (region) return { region, next: [] };
    const step = around.isStatement() ? stepAt(around, range, isEdited ? mutant : undefined) : undefined;
    if (step) return step;
  }
  return undefined;
}

/** Without `edit`, the code at `range` is as it was, and only its type can differ. */
function stepAt(statement: NodePath, range: Range, edit: Mutant | undefined): Step | undefined {
  const { node, parent } = statement;
  const owner = statement.getFunctionParent();
  const isIn = (part?: t.Node | null): boolean => !!part && contains(rangeOf(part), range) && !changesLaterTypes(part);
  if (!owner) return undefined;
  if (t.isVariableDeclaration(node) && /^(const|let)$/.test(node.kind) && t.isBlockStatement(parent)) {
    if (!node.declarations.some(isIn) || changesLaterTypes(node)) return undefined;
    const names = Object.keys(t.getBindingIdentifiers(node));
    const uses = names.flatMap((name) => mentionsOf(name, statement, rangeOf(parent)));
    return { region: node, next: uses.filter((use) => !contains(rangeOf(node), rangeOf(use.node))) };
  }
  if (statement.isIfStatement()) return isIn(statement.node.test) ? stepAtCondition(statement, owner, edit) : undefined;
  const isClosed =
    (t.isThrowStatement(node) && isIn(node.argument)) ||
    (t.isReturnStatement(node) && owner.node.returnType && isIn(node.argument)) ||
    (t.isExpressionStatement(node) && isArithmeticAssignment(node.expression) && isIn(node.expression.right));
  return isClosed ? { region: node, next: [] } : undefined;
}

/** After `total += fee`, the type of `total` does not depend on that of `fee`. */
function isArithmeticAssignment(node: t.Node): node is t.AssignmentExpression {
  return t.isAssignmentExpression(node) && /^[-+*/%]=$/.test(node.operator);
}

function stepAtCondition(statement: NodePath<t.IfStatement>, owner: NodePath, edit?: Mutant): Step | undefined {
  const { node } = statement;
  const ancestry = statement.getAncestry();
  const loop = ancestry.slice(0, ancestry.indexOf(owner)).findLast((path) => path.isLoop());
  const later: Range = [loop ? rangeOf(loop.node)[0] : rangeOf(node.test)[1], rangeOf(owner.node)[1]];
  const next = [...narrowedBy(statement.get('test'))].flatMap((name) => mentionsOf(name, statement, later));
  if (!edit) return { region: node.test, next };

  // A bare `true` or `false` makes a branch unreachable, and nothing is narrowed there.
  if (nodesIn(node.test).some((part) => t.isBooleanLiteral(part))) return undefined;
  if (!/\b(true|false)\b/.test(edit.replacement.replace(/\bBoolean\(\w+\)/g, ''))) return { region: node.test, next };
  const isNeverTaken = edit.replacement === 'false' && contains(edit.range, rangeOf(node.test));
  if (!isNeverTaken || node.alternate || !onlyLeaves(node.consequent)) return undefined;
  // What the branch returns counts towards the function's type even so.
  const returned = (owner.node as t.Function).returnType ? [] : mentionsIn(statement.get('consequent'));
  return { region: node, next: [...next, ...returned] };
}

function onlyLeaves(branch: t.Statement): boolean {
  const [only, ...more] = t.isBlockStatement(branch) ? branch.body : [branch];
  return more.length === 0 && (t.isReturnStatement(only) || t.isThrowStatement(only)) && !changesLaterTypes(only);
}
