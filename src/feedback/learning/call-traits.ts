// The traits that a mutant has from a call that it is in or near.
import { isHandler, roleOfCall } from '../../arid/callbacks.js';
import { hasEffects } from '../../arid/effects.js';
import { holds } from '../../arid/settings.js';
import { calleeOf, children, isMember, lastName } from '../../arid/syntax.js';
import type { Candidate } from '../../candidates/candidates.js';
import { lineOf } from '../../marks/sources.js';
import type { Trait } from '../../marks/trait.js';
import { isRoute } from '../../syntax/code/http.js';
import { contains, rangeOf } from '../../syntax/code/lines.js';
import { isBoolean, isCall, nodesIn } from '../../syntax/code/syntax.js';
import type { NodePath } from '../../syntax/traverse.js';
import { commonRole, commonVerb, isOnThis, namesOf, worthNaming } from './names.js';
import { wideTraitsOf } from './wide-traits.js';

/** A function that is handed over by name, as in `.catch(showError)`, counts as called. The `.catch` itself says nothing. */
export function traitsOfCall(call: NodePath, candidate: Candidate): Trait[] {
  const callee = isHandler(call) ? call : calleeOf(call);
  if (!callee || roleOfCall(call) === 'follows') return [];
  const [first] = children(call, 'arguments');
  const argument = argumentHolding(call, candidate);
  const isOnOtherLine = callee.node.loc?.end.line !== lineOf(candidate);
  const where = isOnOtherLine || (argument && doesMore(call, argument)) ? { distant: true as const } : {};
  // In a list of options, one field is narrower still. In a call that is noise as a whole, the call explains more.
  const isNarrowest = where.distant && !argument?.isObjectExpression();
  const ofArgument = argument && {
    position: Number(argument.key) + 1,
    ...(!isNarrowest && { distant: true as const }),
  };
  const ofGroup = { ...where, ...(holds('unused', call) && { unused: true as const }) };

  const narrow = worthNaming(namesOf(callee)).flatMap((name): Trait[] => {
    const hasReceiver = isMember(callee) ? !isOnThis(callee) : /#.*\./.test(name);
    const receiver = hasReceiver && name.match(/^(.*\w.*[.#])[\w$]+$/)?.[1];
    const topic = first?.isStringLiteral() && `$A(${JSON.stringify(first.node.value)}, $$$)`;
    return [
      ...(ofArgument ? [{ kind: 'argument', name, ...ofArgument } as const] : []),
      { kind: 'callee', name, ...where },
      ...(topic ? [{ kind: 'topic', name: topic, of: name, ...where } as const] : []),
      ...[...familiesOf(name), ...(receiver ? receiversLike(receiver) : [])].map(
        (family): Trait => ({ kind: 'family', name: family, ...ofGroup }),
      ),
      ...(receiver ? [{ kind: 'receiver', name: `${receiver}*`, ...ofGroup } as const] : []),
    ];
  });
  if (isInWorkOf(call, candidate)) return narrow.filter(({ kind }) => kind === 'argument');
  if (where.distant) return narrow;
  const methods = methodOfAnyReceiver(call, callee).map((name): Trait => ({ kind: 'family', name, ...ofGroup }));
  return [...narrow, ...methods, ...wideTraitsOf(callee)];
}

/** One of several arguments. A function counts only if it does nothing but answer a question, as a comparison does. */
function argumentHolding(call: NodePath, { focus }: Candidate): NodePath | undefined {
  const taken = children(call, 'arguments');
  const argument = taken.length > 1 ? taken.find(({ node }) => contains(rangeOf(node), focus)) : undefined;
  if (!argument?.isFunction()) return argument;
  const isRouteHandler = isCall(call.node) && isRoute(call.node);
  return isRouteHandler || hasEffects(argument.get('body') as NodePath, { assumeWorst: false }) ? undefined : argument;
}

/** A mark in a callback that does things, as in `onSubmit(() => save().catch(…))`, is not about the call that takes it. */
function isInWorkOf(call: NodePath, { nodePath }: Candidate): boolean {
  const callbacks = nodePath.getAncestry().filter((path) => path.isFunction() && path.isDescendant(call));
  return callbacks.some((callback) => hasEffects(callback.get('body') as NodePath, { assumeWorst: true }));
}

/** The call's result is used, or it is also given a function or a decision. */
function doesMore(call: NodePath, marked: NodePath): boolean {
  const taken = children(call, 'arguments');
  return (
    !holds('unused', call) ||
    taken.some(
      (one) =>
        one.isFunction() ||
        (one !== marked && nodesIn(one.node).some((node) => isBoolean(node) && node.type !== 'BooleanLiteral')),
    )
  );
}

/** Functions of one owner whose names begin or end with the same word, as `spyReportStart` and `spyReportEnd` do. */
function familiesOf(name: string): string[] {
  const [, owner, own] = name.match(/^(.*[.#~])([\w$]+)$/) ?? [];
  const words = own?.split(/(?=[A-Z])/) ?? [];
  const [first = '', last = ''] = [words[0], words.at(-1)];
  const head = commonVerb.test(first) ? (words.length > 2 ? words.slice(0, 2).join('') : '') : first;
  return [
    ...(head.length > 2 ? [`${owner}${head}*`] : []),
    ...(words.length > 1 && last.length > 3 && !commonRole.test(last) ? [`${owner}*${last}`] : []),
  ];
}

/** Any method of the receivers whose names end with the same word, as `callTracker` and `streamTracker` do. */
function receiversLike(receiver: string): string[] {
  const [, owner, last = '', rest] = receiver.match(/^(.*[.#~])[\w$]+?([A-Z][a-z]{3,})((?:\(\))?\.)$/) ?? [];
  return owner && !commonRole.test(last) ? [`${owner}*${last}${rest}*`] : [];
}

/** A method such as `focus`, whatever it is called on. Not one such as `push`, whose receiver says what it is for. */
function methodOfAnyReceiver(call: NodePath, callee: NodePath): string[] {
  const method = isMember(callee) && !isOnThis(callee) ? lastName(callee.node) : undefined;
  const standsAlone = holds('unused', call) || call.key === 'body';
  if (!method || !standsAlone || commonVerb.test(method) || hasEffects(call, { assumeWorst: false })) return [];
  return [`~**.${method}`];
}
