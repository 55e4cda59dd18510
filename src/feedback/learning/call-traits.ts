// The traits that a mutant has from a call that it is in or near.
import { isHandler, roleOfCall } from '../../arid/callbacks.js';
import { hasEffects } from '../../arid/effects.js';
import { holds } from '../../arid/settings.js';
import { calleeOf, children, isMember, lastName } from '../../arid/syntax.js';
import type { Candidate } from '../../candidates/candidates.js';
import { lineOf } from '../../marks/sources.js';
import type { Trait } from '../../marks/trait.js';
import type { NodePath } from '../../syntax/traverse.js';
import { argumentHolding, doesMore, isInWorkOf, stores } from './marked-part.js';
import { commonRole, commonVerb, isOnThis, namesOf, worthNaming } from './names.js';
import { isDispatcher, topicOf } from './topics.js';
import { wideTraitsOf } from './wide-traits.js';

/** A function that is handed over by name, as in `.catch(showError)`, counts as called. The `.catch` itself says nothing. */
export function traitsOfCall(call: NodePath, candidate: Candidate): Trait[] {
  const callee = isHandler(call) ? call : calleeOf(call);
  if (!callee || roleOfCall(call) === 'follows') return [];
  const argument = argumentHolding(call, candidate);
  const isOnlyPart = isInWorkOf(call, candidate) || (!!argument && doesMore(call, argument));
  const isApart = callee.node.loc?.end.line !== lineOf(candidate) || (!!argument && stores(call));
  const ofArgument = argument ? traitsOfArgument(argument, callee, isOnlyPart || isApart) : [];
  if (isOnlyPart) return ofArgument;
  const ofWhole = isDispatcher(call, callee) ? traitsOfDispatch(call, callee) : traitsOfWhole(call, callee);
  if (!isApart) return [...ofArgument, ...ofWhole];
  return [...ofArgument, ...ofWhole.filter(({ via }) => !via).map((trait): Trait => ({ ...trait, distant: true }))];
}

function traitsOfArgument(argument: NodePath, callee: NodePath, standsOut: boolean): Trait[] {
  if (children(argument.parentPath as NodePath, 'arguments').length === 1) return [];
  // In a list of options, one field is narrower still. In a call that is noise as a whole, the call explains more.
  const isNarrowest = standsOut && !argument.isObjectExpression();
  return worthNaming(namesOf(callee)).map((name) => ({
    kind: 'argument',
    name,
    position: Number(argument.key) + 1,
    ...(holds('function', argument) && { callback: true }),
    ...(!isNarrowest && { distant: true }),
  }));
}

function traitsOfDispatch(call: NodePath, callee: NodePath): Trait[] {
  const topic = topicOf(call, callee);
  return worthNaming(namesOf(callee)).flatMap((name): Trait[] => [
    ...(topic ? [{ kind: 'topic', name: topic, of: name } as const] : []),
    { kind: 'callee', name, via: topic ?? '$A($$$)' },
  ]);
}

function traitsOfWhole(call: NodePath, callee: NodePath): Trait[] {
  const topic = topicOf(call, callee);
  const group = (kind: 'family' | 'receiver', name: string): Trait => ({
    kind,
    name,
    ...(holds('unused', call) && { unused: true }),
  });
  const byName = worthNaming(namesOf(callee)).flatMap((name): Trait[] => {
    const hasReceiver = isMember(callee) ? !isOnThis(callee) : /#.*\./.test(name);
    const receiver = hasReceiver && name.match(/^(.*\w.*[.#])[\w$]+$/)?.[1];
    return [
      { kind: 'callee', name },
      ...(topic ? [{ kind: 'topic', name: topic, of: name } as const] : []),
      ...[...familiesOf(name), ...(receiver ? receiversLike(receiver) : [])].map((family) => group('family', family)),
      ...(receiver ? [{ ...group('receiver', `${receiver}*`), ...(stores(call) && { storing: true as const }) }] : []),
    ];
  });
  const methods = methodOfAnyReceiver(call, callee).map((name) => group('family', name));
  return [...byName, ...methods, ...wideTraitsOf(callee)];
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
