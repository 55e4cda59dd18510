// Finds the top-level statements whose types can follow from an edit, by the names in them.
import * as t from '@babel/types';
import { groupBy } from '../../base/collections.js';
import { namesInText } from '../../base/text.js';
import { overlaps, rangeOf } from '../../syntax/code/lines.js';
import type { Range } from '../../syntax/operator.js';
import type { Scripts } from './regions.js';

/** The function that it gives includes the statement that holds the edit. */
export function dependentsIn({ source, programs }: Scripts): (edit: Range) => Range[] {
  const statements = programs.flatMap(({ node }) => (t.isProgram(node) ? node.body : []));
  const wordsIn = (node: t.Node): string[] => [...new Set(namesInText(source.slice(...rangeOf(node))))];
  const mentions = groupBy(
    statements.flatMap((statement) => wordsIn(statement).map((word) => ({ word, statement }))),
    ({ word }) => word,
  );

  function namesGivenBy(node: t.Node): string[] {
    if ('declaration' in node && node.declaration)
      return t.isExpression(node.declaration) ? [] : namesGivenBy(node.declaration);
    if (t.isVariableDeclaration(node)) return Object.keys(t.getBindingIdentifiers(node));
    // `Menu.Item = Item` adds to the type of `Menu`.
    if (t.isExpressionStatement(node)) return wordsIn(node).slice(0, 1);
    return 'id' in node && node.id ? wordsIn(node.id) : [];
  }

  return (edit) => {
    const reached = new Set(statements.filter((statement) => overlaps(rangeOf(statement), edit)));
    for (const statement of reached)
      for (const name of namesGivenBy(statement))
        for (const mention of mentions.get(name) ?? []) reached.add(mention.statement);
    return [...reached].map(rangeOf);
  };
}
