// <input name="email" required> → <input name="email">
import * as t from '@babel/types';
import { rangeOf } from '../src/syntax/code/lines.js';
import { nameOf } from '../src/syntax/code/syntax.js';
import { checksAccess, isLink, roleOfValue } from '../src/syntax/markup/attributes.js';
import { bindingOf, markupOf } from '../src/syntax/markup/template.js';
import { cutOut, type Operator, onlyForEdit, ranked, replace, retext } from '../src/syntax/operator.js';
import type { NodePath } from '../src/syntax/traverse.js';

/** The attributes that change what a form does, with no expression in them. */
const OF_FORMS =
  /^(required|disabled|readonly|checked|selected|min|max|minlength|maxlength|pattern|action|formaction|method|name|formControlName|use:enhance)$/i;
const FORM_ELEMENT = /^(form|input|select|option|textarea|button|fieldset)$/;
/** What a component of any library is told about its data and its use. Most other fixed props only say how it looks. */
const OF_COMPONENTS = new RegExp(
  `^(${[
    '(item|option|bind)(Text|Title|Label|Value)|(label|value)(Key|Field|Prop|Property)|returnObject|field|prop|sortBy',
    '\\w*(field|permission)|model|value|format',
    'multiple|clearable|showClear|searchable|filterable|sortable|editable|closable|dismissible|persistent|mandatory',
    'submit|readonly|min|max|(min|max)length|accept|dateFormat|(mat|ngb)(DialogClose|SortHeader|DropdownToggle)',
  ].join('|')})$`,
  'i',
);
/** The value of a flag, a number or a choice, and no text for a user to read. */
const KEYWORD = /^([a-z\d][\w.-]*)?$/;

export const dropMarkup: Operator = {
  name: 'drop-markup',
  tier: 'blunt',
  visitor: {
    *TemplateAttribute(path, source) {
      const [part, name] = [markupOf(path.node), nameOf(path.node)];
      if (part?.kind !== 'attribute') return;
      if (part.isDirective)
        yield ranked(checksAccess(name) ? 'telling' : 'blunt', cutOut(path, source, `drops the directive ${name}`));
      for (const range of part.modifiers ?? []) yield retext(path, range, '', `drops ${source.slice(...range)}`);
      if (!part.literal) return;
      const { text, range } = part.literal;
      if ((isLink(name) || name === 'link') && /^\/\w/.test(text) && nameOf(path.parent) !== 'link')
        yield ranked('plain', retext(path, range, '/', 'leads to / instead'));
      if (decidesForm(nameOf(path.parent), name, text)) yield cutOut(path, source, `drops the attribute ${name}`);
      else if (decidesUse(path, name)) yield cutOut(path, source, `drops the setting ${name}`);
      else if (isOnComponent(path) && roleOfValue(name) && KEYWORD.test(text))
        yield onlyForEdit(cutOut(path, source, `drops the setting ${name}`));
      if (name === 'type' && text === 'submit') yield retext(path, range, 'button', 'does not submit the form');
    },
    // Escaping the text does what dropping `@html` would, and can be switched without a build.
    *Binding(path) {
      if (bindingOf(path.node)?.htmlTag) yield replace(path, escaped(path.node), 'shows the HTML as text');
    },
    *TemplateTag(path) {
      const part = markupOf(path.node);
      if (part?.kind !== 'element' || !(part.isComponent || part.isElse) || !part.probe) return;
      const what = part.isElse ? 'the else branch' : `<${nameOf(path.node.openingElement)}>`;
      const found = retext(path, rangeOf(path.node), '', `does not render ${what}`);
      // One that can be switched costs no build.
      yield part.probe.after === undefined ? found : ranked('plain', found);
    },
  },
};

function escaped(html: t.Expression): t.Expression {
  const text = t.callExpression(t.identifier('String'), [html]);
  const change = [t.regExpLiteral('<', 'g'), t.stringLiteral('&lt;')];
  return t.callExpression(t.memberExpression(text, t.identifier('replace')), change);
}

function isOnComponent({ parentPath }: NodePath): boolean {
  const element = parentPath?.parent && markupOf(parentPath.parent);
  return element?.kind === 'element' && element.isComponent;
}

function decidesUse(path: NodePath, attribute: string): boolean {
  return isOnComponent(path)
    ? OF_COMPONENTS.test(attribute)
    : /^(multiple|accept|download|mat(Dialog|Sort)\w+)$/.test(attribute);
}

function decidesForm(element: string, attribute: string, value: string): boolean {
  if (attribute === 'value') return /option$/i.test(element) && value !== '';
  if (attribute === 'type' && value === 'button') return element === 'button';
  // Svelte refuses some bindings without the type of their input, but none needs one of these.
  if (attribute === 'type') return /(input|field)$/i.test(element) && /^(email|password|url)$/.test(value);
  return (
    OF_FORMS.test(attribute) && (FORM_ELEMENT.test(element) || /^(required|disabled|formControlName)$/.test(attribute))
  );
}
