// Reads off a mutant the traits by which a rule could take it.

import { moduleOpener } from '../arid/modules.js';
import { ownerNames, settingAt } from '../arid/settings.js';
import { allChildren, calleeOf, child, isMember, lastName } from '../arid/syntax.js';
import { linesOf } from '../base/text.js';
import type { Candidate } from '../candidates/candidates.js';
import { lineOf, suppressionsIn } from '../marks/sources.js';
import { isResolved, keyOf, type Trait } from '../marks/trait.js';
import type { Project } from '../project/project.js';
import type { ParsedSource } from '../syntax/parse.js';
import type { NodePath } from '../syntax/traverse.js';
import { traitsOfCall } from './learning/call-traits.js';
import { applyDrafts, draftRule } from './learning/draft-rule.js';
import { isLiteralName, isOnThis, maxNameLength, namesOf, worthNaming } from './learning/names.js';
import { traitsOfPath } from './learning/path-traits.js';
import { traitsOfFlags } from './learning/progress-flags.js';
import { namesakesOf } from './learning/wide-traits.js';
import { shapeOf } from './shape.js';

/** A statement can hold a whole module. */
const maxNodes = 200;
const maxTraits = 32;

/** Every trait has been tried as a rule, and does take the mutant. */
export function traitsOf(project: Project, parsed: ParsedSource, candidate: Candidate): Trait[] {
  moduleOpener(project)(parsed);
  const { nodePath } = candidate;
  const statement = nodePath.getStatementParent() ?? nodePath;
  const around = nodePath.getAncestry().filter((path) => path === statement || path.isDescendant(statement));
  const nearby = new Set([...around, ...firstNodesOf(nodePath), ...firstNodesOf(statement)]);
  const guesses = [
    ...traitsOfFlags(linesOf(parsed.source)[lineOf(candidate) - 1] ?? ''),
    ...[...nearby].flatMap((path) => [
      ...traitsOfCall(path, candidate),
      ...ofGuard(path),
      ...ofWrite(path),
      ...ofElement(path, candidate),
    ]),
    ...ofShape(around),
    ...ofEnclosingArgument(statement, candidate),
  ];
  const distinct = guesses.filter((trait, index) => guesses.findIndex((one) => keyOf(one) === keyOf(trait)) === index);
  const takesIt = (trait: Trait, spreads: boolean): boolean => {
    const rule = trait.name.length <= maxNameLength ? draftRule(trait, { spreads }) : undefined;
    return rule !== undefined && suppressionsIn(applyDrafts(project, [rule]), parsed)(candidate)?.rule === rule.id;
  };
  const narrowFirst = distinct.toSorted((a, b) => Number(Boolean(a.via)) - Number(Boolean(b.via)));
  const taking = narrowFirst.filter((trait) => takesIt(trait, true)).slice(0, maxTraits);
  return [
    ...taking.map((trait): Trait => (takesIt(trait, false) ? trait : { ...trait, indirect: true })),
    ...traitsOfPath(parsed.path),
  ];
}

function firstNodesOf(root: NodePath): NodePath[] {
  const found = [root];
  for (const path of found) if (found.length < maxNodes) found.push(...allChildren(path));
  return found.slice(0, maxNodes);
}

/** The statement is in a short function that is one argument of a call. */
function ofEnclosingArgument(statement: NodePath, candidate: Candidate): Trait[] {
  const owner = statement.getFunctionParent();
  const isShort = owner?.node.body.type === 'BlockStatement' && owner.node.body.body.length <= 3;
  const traits = isShort && owner.listKey === 'arguments' ? traitsOfCall(owner.parentPath, candidate) : [];
  return traits.filter(({ kind }) => kind === 'argument');
}

function ofGuard(path: NodePath): Trait[] {
  const isValue = path.isIdentifier() || isMember(path) || calleeOf(path) !== undefined;
  const isWhole = !isMember(path.parentPath ?? path) && path.key !== 'callee' && !path.inList;
  const decides = path.find((up) => up.key === 'test' || (up.key === 'left' && up.parent.type === 'LogicalExpression'));
  return isValue && isWhole && decides ? worthNaming(namesOf(path)).map((name) => ({ kind: 'guard', name })) : [];
}

/** A mark on one attribute says nothing of its element. */
function ofElement(path: NodePath, { nodePath }: Candidate): Trait[] {
  if (!path.isJSXElement() || nodePath.isDescendant(path)) return [];
  const names = worthNaming(namesOf(path.get('openingElement.name') as NodePath));
  return names.filter((name) => name.includes('#')).map((name) => ({ kind: 'element', name }));
}

function ofWrite(path: NodePath): Trait[] {
  const target = path.isUpdateExpression() ? path.get('argument') : path.isAssignmentExpression() && path.get('left');
  const owners = target && isMember(target) ? worthNaming(namesOf(child(target, 'object') as NodePath)) : [];
  const namesakes =
    target && isMember(target) && !isOnThis(target) ? namesakesOf(child(target, 'object') as NodePath) : [];
  // Two fields of a dialog or a model say nothing of its others. Those of one object of counters or settings do.
  const counts = !path.isAssignmentExpression({ operator: '=' });
  const wholes = target && isOnThis(target) ? [] : owners.filter((name) => counts || /^[^~(][^(]*$/.test(name));
  const fields = wholes.map((name): Trait => ({ kind: 'fields', name }));
  if (target && path.isUpdateExpression()) {
    const counter = `$A.${lastName(target.node)}${path.node.operator}`;
    return [...owners.map((of): Trait => ({ kind: 'shape', name: counter, of })), ...fields];
  }
  const setting = settingAt(path);
  if (!setting || !isLiteralName(setting.name)) return fields;
  const { kind, name } = setting;
  const resolved = kind === 'variable' ? [] : worthNaming(ownerNames(path)).filter(isResolved);
  const alike = namesakes.map(({ name: of, via }): Trait => ({ kind, name, of, via }));
  // Every `ref` has a `value`, so only its owner's name says what it is for.
  const anyOwner = /^(value|current)$/.test(name) ? owners.map((of): Trait => ({ kind, name, of })) : [{ kind, name }];
  return [...resolved.map((of): Trait => ({ kind, name, of })), ...anyOwner, ...alike, ...fields];
}

/** The widest expression or statement that has a shape and, for a statement, the widest expression too. */
function ofShape(around: readonly NodePath[]): Trait[] {
  const shaped = around.flatMap((path) => {
    const name = (path.isExpression() || path.isStatement()) && !path.isExpressionStatement() && shapeOf(path);
    return name ? [{ path, name }] : [];
  });
  const widest = [shaped.findLast(({ path }) => path.isExpression()), shaped.at(-1)];
  return widest.flatMap((found) => (found ? [{ kind: 'shape', name: found.name }] : []));
}
