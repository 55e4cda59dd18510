// Builds the JSX tree of one template from what its framework's parser has found.
import * as t from '@babel/types';
import { Lines, rangeOf } from '../code/lines.js';
import { nodesIn } from '../code/syntax.js';
import type { Range } from '../operator.js';
import type { ParsedScript } from '../parse.js';
import { type Code, dialectOf, type ReadCode, readExpression } from './code.js';
import { actsByItself, type Binding, bindingOf, type MarkupPart, type RenderProbe, type Template } from './template.js';

export type Child = t.JSXElement | t.JSXExpressionContainer;
export type BindingFacts = Omit<Binding, 'language' | 'typescript'>;
type ElementFacts = Omit<Extract<MarkupPart, { kind: 'element' }>, 'kind' | 'isStatic'>;
export type AttributeFacts = Omit<Extract<MarkupPart, { kind: 'attribute' }>, 'kind'>;

export class TemplateTree {
  readonly #lines: Lines;
  readonly #tokens: Code['tokens'] = [];
  readonly #comments: t.Comment[] = [];
  /** The ranges that are not markup. */
  readonly #taken: Range[] = [];

  constructor(
    readonly source: string,
    readonly template: Template,
    readonly typescript: boolean,
  ) {
    this.#lines = new Lines(source);
  }

  /** Nothing, if the text is not code that Babel can read. */
  binding(
    range: Range,
    facts: BindingFacts | ((node: t.Expression) => BindingFacts),
    read: ReadCode = readExpression,
  ): t.JSXExpressionContainer[] {
    const { language } = this.template;
    const code = read({ source: this.source, lines: this.#lines, typescript: this.typescript }, range);
    if (!code) return [];
    this.#tokens.push(...code.tokens);
    this.#comments.push(...code.comments);
    this.#taken.push(range);
    return code.expressions.map((node) => {
      const binding = { ...(typeof facts === 'function' ? facts(node) : facts), language, typescript: this.typescript };
      node.extra = { ...node.extra, binding };
      const held = binding.role === 'condition' ? this.#tested(node) : node;
      return this.#node(t.jsxExpressionContainer(held), code.expressions.length > 1 ? rangeOf(node) : range);
    });
  }

  attribute(
    name: string,
    range: Range,
    values: readonly t.JSXExpressionContainer[],
    facts: AttributeFacts = {},
  ): t.JSXAttribute {
    const { literal } = facts;
    const several = (): t.JSXExpressionContainer =>
      this.#node(t.jsxExpressionContainer(this.#fragment(range, values)), range);
    const value = literal
      ? this.#node(t.stringLiteral(literal.text), literal.range)
      : values.length > 1
        ? several()
        : values[0];
    return this.#node(t.jsxAttribute(this.#name(name, range), value), range, { kind: 'attribute', ...facts });
  }

  element(
    name: string,
    range: Range,
    attributes: readonly t.JSXAttribute[],
    children: readonly Child[],
    facts: ElementFacts,
  ): t.JSXElement {
    const openingRange: Range = [
      range[0],
      Math.max(range[0] + name.length + 1, ...attributes.map((one) => rangeOf(one)[1])),
    ];
    const opening = this.#node(t.jsxOpeningElement(this.#name(name, range), [...attributes], true), openingRange);
    const decides = ({ role = 'value', attribute = '' }: Partial<Binding> = {}): boolean =>
      role !== 'value' || /^(hidden|display|visibility|ngSwitchCase)$/.test(attribute);
    const acts = (node: t.Node): boolean => decides(bindingOf(node)) || actsByItself(node);
    const isStatic = !facts.isElse && ![opening, ...children].some((part) => nodesIn(part).some(acts));
    return this.#node(t.jsxElement(opening, null, [...children], true), range, { kind: 'element', isStatic, ...facts });
  }

  /** An `else` block with no condition. `gate` gives it one. */
  elseBlock(range: Range, children: readonly Child[], gate: RenderProbe): t.JSXElement {
    return this.element('else', range, [], children, { isComponent: false, isElse: true, probe: gate });
  }

  /** `range` takes in the marks that open and close it. */
  comment(value: string, range: Range): void {
    this.#comments.push(this.#placed({ type: 'CommentBlock', value }, range));
    this.#taken.push(range);
  }

  /** `others` are the parts of the range that are no markup, such as scripts. */
  finish(range: Range, children: readonly Child[], others: readonly Range[] = []): ParsedScript {
    const statement = this.#node(t.expressionStatement(this.#fragment(range, children)), range);
    const program = this.#node(t.program([statement], [], 'module'), range);
    program.extra = { ...program.extra, template: this.template };

    // The markup between the expressions counts as text, so that a change to it is not taken for reformatting.
    const tokens = [...this.#tokens];
    let from = range[0];
    for (const [start, end] of [...this.#taken, ...others, [range[1], range[1]] as const].sort((a, b) => a[0] - b[0])) {
      if (from < start) tokens.push({ type: { label: 'jsxText' }, start: from, end: start });
      from = Math.max(from, end);
    }
    const comments = this.#comments.toSorted((a, b) => rangeOf(a)[0] - rangeOf(b)[0]);
    const ast = this.#placed(
      t.file(
        program,
        comments,
        tokens.sort((a, b) => a.start - b.start),
      ),
      range,
    );
    return { ast, typescript: this.typescript, dialect: dialectOf(this.typescript), template: this.template };
  }

  /** As the test of a `?:`, a condition is known for one by every operator and rule. */
  #tested(test: t.Expression): t.Expression {
    const [, end] = rangeOf(test);
    const branch = (): t.JSXFragment => this.#fragment([end, end], []);
    return this.#node(t.conditionalExpression(test, branch(), branch()), rangeOf(test));
  }

  #fragment(range: Range, children: readonly Child[]): t.JSXFragment {
    const opening = this.#node(t.jsxOpeningFragment(), [range[0], range[0]]);
    const closing = this.#node(t.jsxClosingFragment(), [range[1], range[1]]);
    return this.#node(t.jsxFragment(opening, closing, [...children]), range);
  }

  #name(name: string, [start]: Range): t.JSXIdentifier {
    return this.#node(t.jsxIdentifier(name), [start, start]);
  }

  #node<Node extends t.Node>(node: Node, range: Range, markup: MarkupPart = { kind: 'structure' }): Node {
    return this.#placed(Object.assign(node, { extra: { markup } }), range);
  }

  #placed<Thing extends object>(thing: Thing, [start, end]: Range): Thing {
    const at = (index: number): object => {
      const { line, column } = this.#lines.positionAt(index);
      return { line, column: column - 1, index };
    };
    return Object.assign(thing, { start, end, loc: { start: at(start), end: at(end) } });
  }
}
