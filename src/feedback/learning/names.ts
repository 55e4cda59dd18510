// The names by which a rule can know a value.
import { originOf } from '../../arid/bindings.js';
import { moduleOf } from '../../arid/modules.js';
import { child } from '../../arid/syntax.js';
import { isResolved } from '../../marks/trait.js';
import type { NodePath } from '../../syntax/traverse.js';

export const maxNameLength = 300;
/** These work out values for whoever asks, so a call of one is never what makes a line noise. */
const language =
  /^(Array|BigInt|Boolean|Date|\w*Error|Intl|JSON|Map|Math|Number|Object|Promise|Record|Reflect|RegExp|Set|String|Symbol|URL\w*|parse(Int|Float)|\w+URIComponent|require)\b(?![#/-])/;

/** What these functions make, or what has these types, holds any state at all, so two of their values have nothing in common. */
const stateHolder =
  /^([^.~][^#]*#)?(useState|useReducer|useRef|ref|shallowRef|reactive|readonly|toRefs?|computed|signal|createSignal|writable|\$state|(Computed|Shallow)?Ref|\w*RefObject|Dispatch|(Writable)?Signal|Writable|\w*Subject|EventEmitter)(\(\)|$)/;

/** So many functions start with these that sharing one says nothing. */
export const commonVerb =
  /^(get|set|is|has|can|use|on|to|do|add|create|make|build|update|delete|remove|handle|fetch|load|save|send|find|check|run|start|stop|init|parse|format|render|show|open|close|read|write|validate|with)$/;

/** A function whose name starts with one of these seems to store something, or to check something. */
export const storingVerbs: readonly string[] =
  'save store create insert update upsert delete remove destroy submit send enqueue schedule pay charge refund checkout login logout'.split(
    ' ',
  );
export const checkingVerbs: readonly string[] =
  'check verify validate require auth authorize authenticate assert ensure demand enforce'.split(' ');

/** These say what part an object plays in any app, and not what it is for. */
export const commonRole =
  /^(Service|Repository|Repo|Store|Client|Api|Controller|Manager|Handler|Provider|Model|Context|State|Ref|Element|Form|Control|Subject|Emitter|Queue|Map|Set|List|Data|Utils?|Helper|Name)$/i;

/** All that an object does goes through `this`, so sharing it says nothing. */
export function isOnThis(member: NodePath): boolean {
  const object = child(member, 'object');
  return object !== undefined && (object.isThisExpression() || object.isSuper());
}

/** Without the name that this file gives to what it has only required, or taken out of an import. */
export function namesOf(value: NodePath): readonly string[] {
  const { names } = originOf(value);
  const isLocal = (name: string) => name.startsWith(`./${moduleOf(value).path}#`);
  const callsIn = (name: string) => name.split('()').length;
  const foreign = names.filter((name) => isResolved(name) && !isLocal(name));
  return names.filter((name) => !isLocal(name) || !foreign.some((other) => callsIn(other) === callsIn(name)));
}

/** What a value is bound to or, failing that, how it is spelt. */
export function worthNaming(names: readonly string[]): string[] {
  if (makesState(names)) return [];
  const resolved = names.filter((name) => isLiteralName(name) && isResolved(name) && !stateHolder.test(name));
  if (resolved.length > 0) return resolved.filter((name) => !language.test(name));
  const spelt = spellingsOf(names);
  return [
    ...spelt,
    ...spelt.flatMap((name) => name.match(/[~.](?!this\.)(\w+\.\w+)$/)?.[1] ?? []).map((end) => `~**.${end}`),
  ];
}

/** The last is how this very code spells the value. */
export function spellingsOf(names: readonly string[]): string[] {
  const isHeld = holdsState(names);
  return names.filter((name) => name.startsWith('~') && isLiteralName(name) && !(isHeld && name.includes('()')));
}

export function makesState(names: readonly string[]): boolean {
  return holdsState(names.filter((name) => !name.includes('()')));
}

export function holdsState(names: readonly string[]): boolean {
  return names.some((name) => stateHolder.test(name));
}

/** A rule would read these characters as wildcards. */
export function isLiteralName(name: string): boolean {
  return !/[*{},]/.test(name) && name.length <= maxNameLength;
}
