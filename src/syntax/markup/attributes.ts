// What the names of attributes mean, whichever framework writes them.
import type { Role } from './template.js';

/** For the framework's or the tests' own use. No user sees them. */
const BOOKKEEPING = /^(key|ref|is|slot|trackBy|ngForTrackBy|data-(test|testid|test-id|cy|qa))$/;
/** Without one of these, a form does not render at all. */
const FORM_WIRING = /^form(Group|Control)$/;
/** A class that hides its element decides whether it is shown, and not how it looks. */
const HIDING_CLASS = /^!?(is-|d-)?(hidden|invisible|hide|sr-only|d-none)!?$/;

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
  return BOOKKEEPING.test(name) || FORM_WIRING.test(name) ? undefined : 'value';
}

export function isLink(name: string): boolean {
  return /^(to|href|routerLink)$/.test(name);
}
