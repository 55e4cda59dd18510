// Reads the attributes, bindings and events of one element of an Angular template.
import type * as ng from '@angular/compiler';
import type * as t from '@babel/types';
import type { Range } from '../operator.js';
import { readAngular, spanOf } from './angular-code.js';
import { checksAccess, classToggleName, handlerName, jsxName, roleOfValue } from './attributes.js';
import { quoteEndingAt } from './code.js';
import { angularParser } from './parsers.js';
import type { RenderProbe } from './template.js';
import type { BindingFacts, TemplateTree } from './tree.js';

type Element = ng.TmplAstElement | ng.TmplAstTemplate;

export const rangeOf = ({ sourceSpan }: { sourceSpan: ng.ParseSourceSpan }): Range => [
  sourceSpan.start.offset,
  sourceSpan.end.offset,
];

/** One binding for an expression, and one for each part of an interpolation or of an event's statements. */
export function readValue(tree: TemplateTree, value: ng.AST, facts: BindingFacts): t.JSXExpressionContainer[] {
  const { ASTWithSource, Chain, Interpolation } = angularParser();
  const ast = value instanceof ASTWithSource ? value.ast : value;
  const parts: ng.AST[] = ast instanceof Interpolation || ast instanceof Chain ? ast.expressions : [ast];
  const isInText = ast instanceof Interpolation && ast.strings.some(Boolean);
  return parts.flatMap((part) =>
    tree.binding(spanOf(part), isInText ? { ...facts, role: 'text' } : facts, readAngular),
  );
}

interface Surroundings {
  /** The template that a `*directive` puts round the element. */
  readonly wrapper?: ng.TmplAstTemplate;
  readonly probe?: RenderProbe;
  /** Reports even when that directive leaves the element out. */
  readonly placeProbe?: RenderProbe;
}

export function readAttributes(
  tree: TemplateTree,
  element: Element,
  { wrapper, probe, placeProbe }: Surroundings,
): t.JSXAttribute[] {
  const { BindingType, ParsedEventType } = angularParser();
  const holding = (
    attribute: string,
    range: Range,
    value: ng.AST,
    role?: BindingFacts['role'],
    branches?: BindingFacts['branches'],
  ): t.JSXAttribute[] => {
    const quote = quoteEndingAt(tree.source, range[1]);
    return role && quote
      ? [tree.attribute(attribute, range, readValue(tree, value, { role, attribute, quote, branches }))]
      : [];
  };
  const literals = element.attributes.flatMap((attribute) => {
    const range = rangeOf(attribute);
    const at = attribute.valueSpan ? rangeOf({ sourceSpan: attribute.valueSpan }) : ([range[1], range[1]] as const);
    const literal = { text: tree.source.slice(...at), range: at };
    return attribute.i18n ? [] : tree.attribute(jsxName(attribute.name), range, [], { literal, probe });
  });
  const inputs = element.inputs.flatMap((input) => {
    const range = rangeOf(input);
    if (input.type === BindingType.TwoWay) {
      const oneWay = tree.source.slice(...range).replace(/^\[\((.+?)\)\]|^bindon-([^\s=]+)/, '[$1$2]');
      // Only a two-way binding takes a signal for its value. `ngModel` takes anything.
      const cast = input.name === 'ngModel' ? oneWay : oneWay.replace(/(=\s*["'])(.*)(.)$/s, '$1$$any($2)$3');
      return tree.attribute(input.name, range, [], { oneWay: cast, probe });
    }
    const name = nameOfInput(input);
    if (name === 'ngIf') return holding(name, range, input.value, 'condition', { yes: rangeOf(element), no: [0, 0] });
    return input.i18n ? [] : holding(name, range, input.value, roleOfValue(name));
  });
  const outputs = element.outputs
    .filter(({ type }) => type !== ParsedEventType.TwoWay)
    .flatMap((output) => holding(handlerName(output.name), rangeOf(output), output.handler, 'action'));
  const structural = wrapper ? readStructural(tree, wrapper, placeProbe) : [];
  return [...structural, ...literals, ...inputs, ...outputs].sort((a, b) => (a.start ?? 0) - (b.start ?? 0));
}

function nameOfInput({ type, name }: ng.TmplAstBoundAttribute): string {
  const { BindingType } = angularParser();
  if (type === BindingType.Class) return classToggleName(name);
  if (type === BindingType.Style) return /^(display|visibility)$/.test(name) ? name : 'style';
  if (type !== BindingType.Property && type !== BindingType.Attribute) return 'style';
  return /^ng(Class|Style)$/.test(name) ? name.slice(2).toLowerCase() : jsxName(name);
}

/** The first expression of `*ngIf`, `*ngFor` or a directive of the project's own, and the templates that `*ngIf` names. */
function readStructural(tree: TemplateTree, wrapper: ng.TmplAstTemplate, probe?: RenderProbe): t.JSXAttribute[] {
  const { templateAttrs, variables } = wrapper;
  const [input, ...more] = templateAttrs.filter((one) => one instanceof angularParser().TmplAstBoundAttribute);
  const values = input ? readStructuralValue(tree, wrapper, input) : [];
  const name = templateAttrs[0]?.name ?? '';
  const written = /\*[\w-]+(\s*=\s*("[^"]*"|'[^']*'))?/y;
  written.lastIndex = templateAttrs[0] ? rangeOf(templateAttrs[0])[0] - 1 : 0;
  const whole = checksAccess(name) && variables.length === 0 && written.exec(tree.source);
  if (whole) return [tree.attribute(name, [whole.index, written.lastIndex], values, { isDirective: true, probe })];
  const branches = more
    .filter((one) => /^ngIf(Then|Else)$/.test(one.name))
    .map((one) => tree.attribute(one.name, spanOf(one.value), readStructuralValue(tree, wrapper, one)));
  return input ? [tree.attribute(input.name, spanOf(input.value), values), ...branches] : [];
}

function readStructuralValue(
  tree: TemplateTree,
  wrapper: ng.TmplAstTemplate,
  input: ng.TmplAstBoundAttribute,
): t.JSXExpressionContainer[] {
  const { templateAttrs, variables } = wrapper;
  const quote = /=\s*(["'])/.exec(tree.source.slice(rangeOf(templateAttrs[0] ?? input)[0]))?.[1];
  const hasElse = templateAttrs.some(({ name }) => name === 'ngIfElse');
  const branches = { yes: rangeOf(wrapper), no: hasElse ? ([0, 0] as const) : undefined };
  const facts: BindingFacts =
    input.name === 'ngIf'
      ? { role: 'condition', branches, aliased: variables.length > 0 }
      : { role: input.name.endsWith('Of') ? 'list' : 'value' };
  return readValue(tree, input.value, { ...facts, attribute: input.name, quote });
}
