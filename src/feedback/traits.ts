// Reads off a mutant the traits by which a rule could take it.

import { originOf } from '../arid/bindings.js';
import { moduleOf, moduleOpener } from '../arid/modules.js';
import { ownerNames, settingAt } from '../arid/settings.js';
import { allChildren, calleeOf, child, children, isMember, lastName } from '../arid/syntax.js';
import type { Candidate } from '../plan/candidates.js';
import type { ParsedSource } from '../plan/parse.js';
import type { NodePath } from '../plan/traverse.js';
import type { Project } from '../project/project.js';
import { applyDrafts, draftRule } from './learning/draft-rule.js';
import { shapeOf } from './shape.js';
import { lineOf, suppressionsIn } from './sources.js';
import { isResolved, keyOf, type Trait } from './trait.js';

/** A statement can hold a whole module. */
const maxNodes = 200;
const maxTraits = 24;
const maxNameLength = 300;
/** These work out values for whoever asks, so a call of one is never what makes a line noise. */
const language =
  /^(Array|BigInt|Boolean|Date|\w*Error|Intl|JSON|Map|Math|Number|Object|Promise|Reflect|RegExp|Set|String|Symbol|URL\w*|parse(Int|Float)|\w+URIComponent|require)\b(?![#/-])/;

/** Every trait has been tried as a rule, and does take the mutant. */
export function traitsOf(project: Project, parsed: ParsedSource, candidate: Candidate): Trait[] {
  moduleOpener(project)(parsed);
  const { site } = candidate;
  const statement = site.getStatementParent() ?? site;
  const around = site.getAncestry().filter((path) => path === statement || path.isDescendant(statement));
  const nearby = new Set([...around, ...firstNodesOf(site), ...firstNodesOf(statement)]);
  const guesses = [
    ...[...nearby].flatMap((path) => [...ofCall(path, lineOf(candidate)), ...ofGuard(path), ...ofWrite(path)]),
    ...ofShape(around),
  ];
  const distinct = guesses.filter((trait, index) => guesses.findIndex((one) => keyOf(one) === keyOf(trait)) === index);
  const takesIt = (trait: Trait): boolean => {
    const rule = trait.name.length <= maxNameLength ? draftRule(trait) : undefined;
    return rule !== undefined && suppressionsIn(applyDrafts(project, [rule]), parsed)(candidate)?.rule === rule.id;
  };
  return distinct.filter(takesIt).slice(0, maxTraits);
}

function firstNodesOf(root: NodePath): NodePath[] {
  const found = [root];
  for (const path of found) if (found.length < maxNodes) found.push(...allChildren(path));
  return found.slice(0, maxNodes);
}

function ofCall(call: NodePath, line: number): Trait[] {
  const callee = calleeOf(call);
  const taken = children(call, 'arguments');
  if (!callee) return [];
  const [first] = taken;
  const where = callee.node.loc?.end.line === line ? {} : { distant: true as const };
  return worthNaming(namesOf(callee)).flatMap((name): Trait[] => {
    const hasReceiver = isMember(callee) ? !isOnThis(callee) : /#.*\./.test(name);
    const receiver = hasReceiver && name.match(/^(.*\w.*[.#])[\w$]+$/)?.[1];
    const topic = first?.isStringLiteral() && `$A(${JSON.stringify(first.node.value)}, $$$)`;
    return [
      { kind: 'callee', name, ...where },
      ...(topic ? [{ kind: 'topic', name: topic, of: name, ...where } as const] : []),
      ...(receiver ? [{ kind: 'receiver', name: `${receiver}*`, ...where } as const] : []),
    ];
  });
}

/** All that an object does goes through `this`, so sharing it says nothing. */
function isOnThis(member: NodePath): boolean {
  const object = child(member, 'object');
  return object !== undefined && (object.isThisExpression() || object.isSuper());
}

function ofGuard(path: NodePath): Trait[] {
  const isValue = path.isIdentifier() || isMember(path) || calleeOf(path) !== undefined;
  const isWhole = !isMember(path.parentPath ?? path) && path.key !== 'callee' && !path.inList;
  const decides = path.find((up) => up.key === 'test' || (up.key === 'left' && up.parent.type === 'LogicalExpression'));
  return isValue && isWhole && decides ? worthNaming(namesOf(path)).map((name) => ({ kind: 'guard', name })) : [];
}

function ofWrite(path: NodePath): Trait[] {
  const target = path.isUpdateExpression() ? path.get('argument') : path.isAssignmentExpression() && path.get('left');
  const owners = target && isMember(target) ? worthNaming(namesOf(child(target, 'object') as NodePath)) : [];
  const fields = target && isOnThis(target) ? [] : owners.map((name): Trait => ({ kind: 'fields', name }));
  if (target && path.isUpdateExpression()) {
    const counter = `$A.${lastName(target.node)}${path.node.operator}`;
    return [...owners.map((of): Trait => ({ kind: 'shape', name: counter, of })), ...fields];
  }
  const setting = settingAt(path);
  if (!setting || !isLiteralName(setting.name)) return fields;
  const { kind, name } = setting;
  const resolved = kind === 'property' ? worthNaming(ownerNames(path)).filter(isResolved) : [];
  return [...resolved.map((of): Trait => ({ kind, name, of })), { kind, name }, ...fields];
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

/** Without the name that this file gives to what it has only required, or taken out of an import. */
function namesOf(value: NodePath): readonly string[] {
  const { names } = originOf(value);
  const isLocal = (name: string) => name.startsWith(`./${moduleOf(value).path}#`);
  const callsIn = (name: string) => name.split('()').length;
  const foreign = names.filter((name) => isResolved(name) && !isLocal(name));
  return names.filter((name) => !isLocal(name) || !foreign.some((other) => callsIn(other) === callsIn(name)));
}

/** What a value is bound to or, failing that, how it is spelt: in full, and by its last two steps. */
function worthNaming(names: readonly string[]): string[] {
  const usable = names.filter((name) => isLiteralName(name) && !name.startsWith('"'));
  const resolved = usable.filter(isResolved);
  if (resolved.length > 0) return resolved.filter((name) => !language.test(name));
  const spelt = usable.filter((name) => name.startsWith('~'));
  return [
    ...spelt,
    ...spelt.flatMap((name) => name.match(/[~.](?!this\.)(\w+\.\w+)$/)?.[1] ?? []).map((end) => `~**.${end}`),
  ];
}

/** A rule would read these characters as wildcards. */
function isLiteralName(name: string): boolean {
  return !/[*{},]/.test(name) && name.length <= maxNameLength;
}
