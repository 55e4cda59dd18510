// Translates the mutators that a Stryker comment names into waylay's operators.

/** The operators that make the same kind of break as each mutator. */
export const counterparts: Readonly<Record<string, readonly string[]>> = {
  ArithmeticOperator: ['arithmetic', 'off-by-one'],
  ArrayDeclaration: ['drop-item', 'empty-value', 'empty-list'],
  ArrowFunction: ['return-value', 'empty-block'],
  AssignmentOperator: ['assignment'],
  BlockStatement: ['empty-block', 'remove-statement'],
  BooleanLiteral: ['boolean', 'flip-attribute', 'negate-condition'],
  ConditionalExpression: [
    'negate-condition',
    'remove-guard',
    'other-branch',
    'drop-operand',
    'always-render',
    'skip-case',
    'force-condition',
  ],
  EqualityOperator: ['relational'],
  LogicalOperator: ['logical', 'drop-operand', 'drop-fallback'],
  MethodExpression: ['swap-method', 'drop-call', 'drop-wrapper'],
  ObjectLiteral: ['drop-field', 'empty-value'],
  OptionalChaining: ['optional-chain'],
  Regex: ['regex'],
  StringLiteral: ['empty-string', 'redirect-target', 'request-method', 'query-text'],
  UnaryOperator: ['arithmetic'],
  UpdateOperator: ['assignment'],
};

export function strykerCovers(mutators: readonly string[]): (operator: string) => boolean {
  const named = mutators.map((name) => name.trim().toLowerCase());
  const covered = Object.entries(counterparts).flatMap(([mutator, operators]) =>
    named.includes(mutator.toLowerCase()) ? operators : [],
  );
  return (operator) => named.includes('all') || covered.includes(operator);
}
