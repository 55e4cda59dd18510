// Reads an Angular template: a file of its own, or the `template` string of a component.
import type * as ng from '@angular/compiler';
import * as t from '@babel/types';
import { rangeOf as rangeOfNode } from '../code/lines.js';
import { fieldValue, nameOf, nodesIn } from '../code/syntax.js';
import type { Range } from '../operator.js';
import type { ParsedScript } from '../parse.js';
import { rangeOf, readAttributes, readValue } from './angular-attributes.js';
import { typedValuesIn } from './angular-code.js';
import { angularParser } from './parsers.js';
import type { RenderProbe } from './template.js';
import { type BindingFacts, type Child, TemplateTree } from './tree.js';

export function inlineTemplates(source: string, scripts: readonly ParsedScript[]): ParsedScript[] {
  if (!source.includes('@angular/core') || !source.includes('@Component')) return [];
  const components = scripts
    .flatMap(({ ast }) => nodesIn(ast.program))
    .flatMap((node) => (t.isDecorator(node) && t.isCallExpression(node.expression) ? [node.expression] : []))
    .filter((call) => nameOf(call) === 'Component');
  return components.flatMap(({ arguments: [options] }) => {
    const value = fieldValue(options, 'template');
    if (!t.isStringLiteral(value) && !(t.isTemplateLiteral(value) && value.expressions.length === 0)) return [];
    const [start, end] = rangeOfNode(value);
    // After an escape, offsets in the string's value are no longer offsets in the file.
    return source.slice(start, end).includes('\\') ? [] : angularTemplates(source, [start + 1, end - 1], source[start]);
  });
}

export function angularTemplates(
  source: string,
  range: Range = [0, source.length],
  delimiter?: string,
): ParsedScript[] {
  const text = source.slice(...range).padStart(range[1]);
  const parse = (enableBlockSyntax: boolean): ng.ParsedTemplate =>
    angularParser().parseTemplate(text, '', {
      enableBlockSyntax,
      enableLetSyntax: enableBlockSyntax,
      preserveWhitespaces: true,
      preserveLineEndings: true,
      leadingTriviaChars: [],
      collectCommentNodes: true,
    });
  const current = parse(true);
  // Before Angular 17, an `@` was only text.
  const {
    nodes,
    commentNodes = [],
    errors,
  } = current.errors && !/@(if|for|switch|defer|let)\b/.test(text) ? parse(false) : current;
  const [error] = errors ?? [];
  if (error) throw new SyntaxError(`line ${error.span.start.line + 1}: ${error.msg}`);
  const values = nodes.flatMap((node) => typedValuesIn(node, text));
  const tree = new TemplateTree(source, { language: 'angular', delimiter, values }, true);
  for (const comment of commentNodes) tree.comment(comment.value, rangeOf(comment));
  return [tree.finish(range, readNodes(tree, nodes, {}))];
}

interface Parent {
  /** Reports when the parent renders, and so when its children do. */
  readonly probe?: RenderProbe;
  readonly isComponent?: boolean;
  /** It may be a component, or be handed to one, which can tell what content it is given. */
  readonly seesContent?: boolean;
  /** Its text is a message to translate, which must keep its placeholders. */
  readonly isMessage?: boolean;
}

function readNodes(tree: TemplateTree, nodes: readonly ng.TmplAstNode[], parent: Parent): Child[] {
  const angular = angularParser();
  const within = (...blocks: ({ children: ng.TmplAstNode[] } | null)[]): Child[] =>
    blocks.flatMap((block) => readNodes(tree, block?.children ?? [], { ...parent, probe: undefined }));
  return nodes.flatMap((node): Child[] => {
    if (node instanceof angular.TmplAstBoundText)
      return parent.isMessage ? [] : readValue(tree, node.value, { role: 'text' });
    if (node instanceof angular.TmplAstLetDeclaration) return readValue(tree, node.value, { role: 'value' });
    if (node instanceof angular.TmplAstElement || node instanceof angular.TmplAstTemplate)
      return readElement(tree, node, parent);
    if (node instanceof angular.TmplAstForLoopBlock) {
      const loop = [...readValue(tree, node.expression, { role: 'list' }), ...within(node)];
      // A component would no longer be handed what stands in a second block.
      if (!node.empty || parent.isMessage || parent.seesContent) return [...loop, ...within(node.empty)];
      const gate = { at: node.empty.startSourceSpan.end.offset, open: '@if (!(', close: ')) {', after: '}' };
      return [...loop, tree.elseBlock(rangeOf(node.empty), within(node.empty), gate)];
    }
    if (node instanceof angular.TmplAstSwitchBlock) {
      const keepsValues = usesSubject(tree.source.slice(...rangeOf(node)));
      const valueIn = ({ expression }: ng.TmplAstSwitchBlockCase): Child[] =>
        expression && !keepsValues ? readValue(tree, expression, { role: 'value', attribute: 'ngSwitchCase' }) : [];
      return [
        ...readValue(tree, node.expression, { role: 'value', branches: { yes: rangeOf(node) } }),
        ...node.cases.flatMap((one) => [...valueIn(one), ...within(one)]),
      ];
    }
    if (node instanceof angular.TmplAstDeferredBlock) {
      // `prefetch when` and `hydrate when` are other triggers, which do not decide what is shown.
      const { when } = node.triggers;
      const condition = when ? readValue(tree, when.value, { role: 'condition' }) : [];
      return [...condition, ...within(node, node.placeholder, node.loading, node.error)];
    }
    if (node instanceof angular.TmplAstContent) return within(node);
    if (!(node instanceof angular.TmplAstIfBlock)) return [];
    return node.branches.flatMap((branch, index) => {
      const next = node.branches[index + 1];
      const branches = { yes: rangeOf(branch), no: next && ([rangeOf(next)[0], rangeOf(node)[1]] as const) };
      const facts: BindingFacts = {
        role: 'condition',
        branches,
        aliased: branch.expressionAlias !== null,
        isElseIf: index > 0,
      };
      if (branch.expression) return [...readValue(tree, branch.expression, facts), ...within(branch)];
      const gate = { at: rangeOf(branch)[0] + '@else'.length, open: ' if (!(', close: '))', after: '' };
      return parent.isMessage ? within(branch) : [tree.elseBlock(rangeOf(branch), within(branch), gate)];
    });
  });
}

/** The cases of this `@switch` use what is switched on, whose type a changed value would no longer narrow. */
function usesSubject(block: string): boolean {
  const [head = '', ...cases] = block.split('@case');
  const subject = /\(\s*(?:this\.)?([\w$]+)/.exec(head)?.[1] ?? '';
  return cases.some((text) => text.split(/[^\w$-]+/).includes(subject));
}

function readElement(tree: TemplateTree, node: ng.TmplAstElement | ng.TmplAstTemplate, parent: Parent): Child[] {
  // For `*ngIf` and the like, Angular puts a template round the element.
  const wrapper = 'templateAttrs' in node && node.templateAttrs.length > 0 ? node : undefined;
  const element = (wrapper?.children[0] ?? node) as ng.TmplAstElement | ng.TmplAstTemplate;
  if (!('outputs' in element)) return [];
  const range = rangeOf(element);
  const name = /^<([^\s/>]+)/.exec(tree.source.slice(...range))?.[1] ?? '';
  // Reading `none` of a list gives `undefined`, for which Angular sets no attribute.
  const quote = tree.template.delimiter === '"' ? "'" : '"';
  const probe = name.startsWith('ng-')
    ? undefined
    : { at: range[0] + name.length + 1, open: ` [attr.data-waylay]=${quote}$any([`, close: `]).none${quote}` };
  const isComponent = name.includes('-') && probe !== undefined;
  const isMessage = parent.isMessage || element.i18n !== undefined;
  const mayBeComponent = name.includes('-') || element.attributes.some(({ value }) => !value);
  const seesContent = name === 'ng-container' ? parent.seesContent : mayBeComponent;
  const children = readNodes(tree, element.children, { probe, isComponent, seesContent, isMessage });
  const beside = { at: range[0], open: '<ng-container>{{ $any([', close: ']).none }}</ng-container>' };
  // It reports that the element's place is rendered, with or without the element.
  const placeProbe = isMessage ? undefined : (parent.probe ?? (parent.seesContent ? undefined : beside));
  // Other markup may name the element, or a part of it, and a component may count on its content.
  const canBeLeftOut = !wrapper && !parent.isComponent && !/\s#\w/.test(tree.source.slice(...range));
  const attributes = readAttributes(tree, element, { wrapper, probe, placeProbe });
  return [
    tree.element(name, range, attributes, children, { isComponent, probe: canBeLeftOut ? placeProbe : undefined }),
  ];
}
