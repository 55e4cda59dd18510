// The names by which a rule can know a value.
import { originOf } from '../../arid/bindings.js';
import { moduleOf } from '../../arid/modules.js';
import { child } from '../../arid/syntax.js';
import { isResolved } from '../../marks/trait.js';
import type { NodePath } from '../../syntax/traverse.js';

export const maxNameLength = 300;
/** These work out values for whoever asks, so a call of one is never what makes a line noise. */
const language =
  /^(Array|BigInt|Boolean|Date|\w*Error|Intl|JSON|Map|Math|Number|Object|Promise|Reflect|RegExp|Set|String|Symbol|URL\w*|parse(Int|Float)|\w+URIComponent|require)\b(?![#/-])/;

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

/** What a value is bound to or, failing that, how it is spelt: in full, and by its last two steps. */
export function worthNaming(names: readonly string[]): string[] {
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
export function isLiteralName(name: string): boolean {
  return !/[*{},]/.test(name) && name.length <= maxNameLength;
}
