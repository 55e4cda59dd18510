// The traits that a mutant has from a call that it is in or near.
import { originOf } from '../../arid/bindings.js';
import { isHandler, roleOfCall } from '../../arid/callbacks.js';
import { hasEffects } from '../../arid/effects.js';
import { holds } from '../../arid/settings.js';
import { calleeOf, children, isMember, lastName } from '../../arid/syntax.js';
import type { Candidate } from '../../candidates/candidates.js';
import { lineOf } from '../../marks/sources.js';
import type { Trait } from '../../marks/trait.js';
import { isRoute } from '../../syntax/code/http.js';
import { contains, rangeOf } from '../../syntax/code/lines.js';
import { isBoolean, isCall, nodesIn, wordsOfName } from '../../syntax/code/syntax.js';
import type { NodePath } from '../../syntax/traverse.js';
import { commonRole, commonVerb, isOnThis, namesOf, workVerbs, worthNaming } from './names.js';
import { isDispatcher, topicOf } from './topics.js';
import { wideTraitsOf } from './wide-traits.js';

/** A function that is handed over by name, as in `.catch(showError)`, counts as called. The `.catch` itself says nothing. */
export function traitsOfCall(call: NodePath, candidate: Candidate): Trait[] {
  const callee = isHandler(call) ? call : calleeOf(call);
  if (!callee || roleOfCall(call) === 'follows') return [];
  const argument = argumentHolding(call, candidate);
  const isBesideWork = argument !== undefined && doesMore(call, argument);
  const isOnOtherLine = callee.node.loc?.end.line !== lineOf(candidate);
  const ofArgument = (argument && children(call, 'arguments').length > 1 ? worthNaming(namesOf(callee)) : []).map(
    (name): Trait => ({
      kind: 'argument',
      name,
      position: Number(argument?.key) + 1,
      ...(holds('function', argument as NodePath) && { callback: true }),
      // In a list of options, one field is narrower still. In a call that is noise as a whole, the call explains more.
      ...((argument?.isObjectExpression() || !(isBesideWork || isOnOtherLine)) && { distant: true }),
    }),
  );
  if (isBesideWork || isInWorkOf(call, candidate)) return ofArgument;
  const whole = traitsOfWhole(call, callee);
  return [
    ...ofArgument,
    ...(isOnOtherLine
      ? whole.narrow.map((trait): Trait => ({ ...trait, distant: true }))
      : [...whole.narrow, ...whole.wide]),
  ];
}

function traitsOfWhole(call: NodePath, callee: NodePath): { narrow: Trait[]; wide: Trait[] } {
  const [names, topic] = [worthNaming(namesOf(callee)), topicOf(call, callee)];
  const topics = topic ? names.map((of): Trait => ({ kind: 'topic', name: topic, of })) : [];
  if (topic && isDispatcher(callee)) {
    return { narrow: topics, wide: names.map((name) => ({ kind: 'callee', name, via: topic })) };
  }
  const group = (kind: 'family' | 'receiver', name: string): Trait => ({
    kind,
    name,
    ...(holds('unused', call) && { unused: true }),
  });
  const byName = names.flatMap((name): Trait[] => {
    const hasReceiver = isMember(callee) ? !isOnThis(callee) : /#.*\./.test(name);
    const receiver = hasReceiver && name.match(/^(.*\w.*[.#])[\w$]+$/)?.[1];
    return [
      { kind: 'callee', name },
      ...[...familiesOf(name), ...(receiver ? receiversLike(receiver) : [])].map((family) => group('family', family)),
      ...(receiver ? [group('receiver', `${receiver}*`)] : []),
    ];
  });
  const methods = methodOfAnyReceiver(call, callee).map((name) => group('family', name));
  return { narrow: [...byName, ...topics], wide: [...methods, ...wideTraitsOf(callee)] };
}

/**
 * One of several arguments, or a list of options. A function counts only if it does nothing but answer a question, as
 * a comparison does.
 */
function argumentHolding(call: NodePath, { focus }: Candidate): NodePath | undefined {
  const taken = children(call, 'arguments');
  const argument = taken.find(({ node }) => contains(rangeOf(node), focus));
  if (taken.length === 1 && !argument?.isObjectExpression()) return undefined;
  if (!argument?.isFunction()) return argument;
  const isRouteHandler = isCall(call.node) && isRoute(call.node);
  return isRouteHandler || hasEffects(argument.get('body') as NodePath, { assumeWorst: false }) ? undefined : argument;
}

/** A mark in a callback that does things, as in `onSubmit(() => save().catch(…))`, is not about the call that takes it. */
function isInWorkOf(call: NodePath, { nodePath }: Candidate): boolean {
  const callbacks = nodePath.getAncestry().filter((path) => path.isFunction() && path.isDescendant(call));
  return callbacks.some((callback) => hasEffects(callback.get('body') as NodePath, { assumeWorst: true }));
}

/** The call's result is used, it stores or checks, or it is also given a function or a decision. */
function doesMore(call: NodePath, marked: NodePath): boolean {
  const taken = children(call, 'arguments');
  return (
    !holds('unused', call) ||
    storesOrChecks(calleeOf(call) as NodePath) ||
    taken.some(
      (one) =>
        one.isFunction() ||
        (one !== marked && nodesIn(one.node).some((node) => isBoolean(node) && node.type !== 'BooleanLiteral')),
    )
  );
}

function storesOrChecks(callee: NodePath): boolean {
  const [verb = ''] = wordsOfName(lastName(callee.node) ?? '').split(' ');
  const { definition } = originOf(callee);
  const throws = !!definition?.isFunction() && nodesIn(definition.node).some(({ type }) => type === 'ThrowStatement');
  return workVerbs.includes(verb) || throws;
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
