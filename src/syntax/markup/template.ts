// A template is read into a JSX tree with the file's own offsets, so that operators and rules need not know the
// framework. What JSX cannot say is kept beside the nodes, in the types below.
import type { Node } from '@babel/types';
import type { Range } from '../operator.js';

export type TemplateLanguage = 'vue' | 'svelte' | 'angular' | 'astro' | 'html';

export interface Template {
  readonly language: TemplateLanguage;
  /** The quotation mark of the string that holds the template, if it is written inside a script. */
  readonly delimiter?: string;
  /** For Angular, the values in it whose types its compiler checks. */
  readonly values?: readonly TypedValue[];
}

/** A name that is read, or else a pipe. */
export interface TypedValue {
  readonly range: Range;
  readonly name?: string;
  /** It is a property written short, as in `{ user }`. */
  readonly isShort?: boolean;
}

/**
 * What a template does with an expression. A `handler` is a function that an event calls, and an `action` is code that
 * an event runs. A `value` is given to an attribute.
 */
export type Role = 'condition' | 'list' | 'handler' | 'action' | 'text' | 'value';

/** One whole expression of a template. */
export interface Binding {
  readonly role: Role;
  readonly language: TemplateLanguage;
  readonly typescript: boolean;
  /** The attribute that holds it, named as in JSX. */
  readonly attribute?: string;
  /** The quotation mark that would end that attribute. */
  readonly quote?: string;
  /** The markup that is rendered if a condition holds, and if it does not. */
  readonly branches?: { readonly yes: Range; readonly no?: Range };
  /** The condition is asked only once an earlier one has failed. */
  readonly isElseIf?: boolean;
  /** The condition gives its value a name, as in `@if (user(); as name)`. */
  readonly aliased?: boolean;
  /** It is a prop of a Svelte component, which can tell what kind of value it was given, and when. */
  readonly isProp?: boolean;
  /** It is only a part of its expression, as `user` is of Astro's `user && <Menu />`. */
  readonly isOperand?: boolean;
  /** The whole of Svelte's `{@html …}`, which shows the text as markup. */
  readonly htmlTag?: Range;
  /** The loop writes to its items, which Svelte allows only if the list has a name in it. */
  readonly writesItems?: boolean;
  /** The attribute is written short, as `{disabled}` and `:disabled` are. Any other expression needs the name written out. */
  readonly shorthand?: { readonly range: Range; readonly name: string };
}

/** Where a probe can go that reports when an element renders, and the text that goes round it. */
export interface RenderProbe {
  readonly at: number;
  readonly open: string;
  readonly close: string;
  /** Present if the probe also leaves the element out while its mutant is on. It goes after the element. */
  readonly after?: string;
}

export type MarkupPart =
  | {
      readonly kind: 'element';
      readonly isComponent: boolean;
      /** It is the last branch of a condition, as one with `v-else` is. */
      readonly isElse?: boolean;
      /** No condition chooses it, and it has no handler, no two-way binding and no computed content. */
      readonly isStatic: boolean;
      /** Present if the element can be taken out. */
      readonly probe?: RenderProbe;
    }
  | {
      readonly kind: 'attribute';
      /** Its value and that value's range, if it is plain text. */
      readonly literal?: { readonly text: string; readonly range: Range };
      /** For a two-way binding, the attribute that only shows the value. */
      readonly oneWay?: string;
      /** It acts by being there, as `v-admin`, `client:load` and a bare `@submit.prevent` do. */
      readonly isDirective?: boolean;
      /** Those that change what it does, each with its `.` or `|`. */
      readonly modifiers?: readonly Range[];
      readonly probe?: RenderProbe;
    }
  /** An Angular pipe, which stands in the tree as a call. */
  | { readonly kind: 'pipe' }
  /** A node that only holds the tree together. */
  | { readonly kind: 'structure' };

/** Undefined for a node that is JavaScript as the author wrote it. */
export const markupOf = (node: Node): MarkupPart | undefined => node.extra?.markup as MarkupPart | undefined;

export const bindingOf = (node: Node): Binding | undefined => node.extra?.binding as Binding | undefined;

export const templateOf = (program: Node): Template | undefined => program.extra?.template as Template | undefined;

/** What goes before and after an expression, to make of it a short attribute that is written out. */
export function writtenOut({ language }: Binding, name: string): [open: string, close: string] {
  return language === 'vue' ? [`:${name}="`, '"'] : [`${name}={`, '}'];
}

export function isElseBranch(node: Node): boolean {
  const part = markupOf(node);
  return part?.kind === 'element' && part.isElse === true;
}

/** A two-way binding or a directive, neither of which needs an expression to do something. */
export function actsByItself(attribute: Node): boolean {
  const part = markupOf(attribute);
  return part?.kind === 'attribute' && (part.oneWay !== undefined || part.isDirective === true);
}
