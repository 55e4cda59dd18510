// What the names of attributes mean, whichever framework writes them.
import { isBookkeeping } from '../code/jsx.js';
import { wordsOfName } from '../code/syntax.js';
import type { Range } from '../operator.js';
import type { Role } from './template.js';

/** These tie an element to its script, its slot or its form. Without one, the view throws or does the same. */
const WIRING = /^(ref|is|slot|trackBy|ngForTrackBy|form(Group|Control))$/;
/** A class that hides its element decides whether it is shown, and not how it looks. */
const HIDING_CLASS = /^!?(is-|d-)?(hidden|invisible|hide|sr-only|d-none|show|modal-open)!?$/;

const ACCESS =
  /\b(can|acl|(auth|roles?|permissions?|access|admin|route) (gate|guard)|authorized?|protected|private route|signed (in|out)|(has|if|is|requires?|only) (any |all )?(roles?|permissions?|auth\w*|admin|owner|login|access))\b|^v (roles?|permissions?|auth|admin)$/;
/** The others, such as `passive` and `lazy`, only decide when work is done. */
const MODIFIER =
  /[.|](prevent|preventDefault|stop|stopPropagation|self|once|trim|number|enter|esc|escape|tab|space|ctrl|meta|shift)\b/g;

/** The name as JSX would spell it, which is how rules name attributes. */
export function jsxName(name: string): string {
  return /^(aria|data)-/.test(name) ? name : name.replace(/-(\w)/g, (_, letter: string) => letter.toUpperCase());
}

export function handlerName(event: string): string {
  return jsxName(`on-${event}`);
}

/** For a binding that turns one class on and off. */
export function classToggleName(name: string): string {
  return HIDING_CLASS.test(name) ? 'hidden' : 'class';
}

/** The role of the expression that an attribute is given. Undefined if it is not worth reading. */
export function roleOfValue(name: string): Role | undefined {
  return isBookkeeping(name) || WIRING.test(name) ? undefined : 'value';
}

export function isLink(name: string): boolean {
  return /^(to|href|routerLink)$/.test(name);
}

/** For a directive or a wrapping component, such as `*appHasRole` or `<RequireAuth>`. */
export function checksAccess(name: string): boolean {
  return ACCESS.test(wordsOfName(name));
}

/** The modifiers in the name of the attribute that starts at `start`, each with the mark before it. */
export function modifiersAt(source: string, start: number): Range[] {
  const [name = ''] = /^[^\s=>/]+/.exec(source.slice(start, start + 200)) ?? [];
  return [...name.matchAll(MODIFIER)].map(({ 0: text, index }) => [start + index, start + index + text.length]);
}
