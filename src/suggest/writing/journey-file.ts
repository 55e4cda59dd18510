// A file of journeys, read to find the statements of a journey itself.
import * as t from '@babel/types';
import type { Journey } from '../../model/journey.js';
import { assertionStyle, type Style } from '../../syntax/code/assertions.js';
import { declared } from '../../syntax/code/journeys.js';
import { contains, Lines, rangeOf } from '../../syntax/code/lines.js';
import { isCall } from '../../syntax/code/syntax.js';
import { parseScripts } from '../../syntax/parse.js';
import { type NodePath, traverse } from '../../syntax/traverse.js';

/** A statement of a journey, beside which lines may go. */
export interface Spot {
  readonly file: JourneyFile;
  readonly statement: NodePath;
  /** The function that the runner is given. */
  readonly test: NodePath<t.Function>;
}

export class JourneyFile {
  readonly lines: Lines;
  readonly assertions: { readonly path: NodePath; readonly style: Style }[] = [];
  /** Those that stand in a block, outermost first. */
  readonly statements: NodePath[] = [];
  readonly quote: string;

  /** `helpers` gives the texts of the project's files that it loads. Throws `UnreadableSource`. */
  constructor(
    readonly path: string,
    readonly source: string,
    readonly helpers: () => readonly string[] = () => [],
  ) {
    this.lines = new Lines(source);
    let doubleQuotes = 0;
    for (const { ast } of parseScripts(path, source).scripts) {
      traverse(ast, {
        enter: (found) => {
          const style = assertionStyle(found, source);
          if (style) this.assertions.push({ path: found, style });
          if (found.listKey === 'body' && t.isBlockStatement(found.parent)) this.statements.push(found);
          if (found.isStringLiteral()) doubleQuotes += this.textOf(found.node).startsWith('"') ? 1 : -1;
        },
      });
    }
    this.quote = doubleQuotes > 0 ? '"' : "'";
  }

  textOf(node: t.Node): string {
    return this.source.slice(...rangeOf(node));
  }

  linesOf(node: t.Node): [first: number, last: number] {
    const [start, end] = rangeOf(node);
    return [this.lines.lineAt(start), this.lines.lineAt(end)];
  }

  /** Undefined if the line is in a hook or a helper, or the whole journey is on one line. */
  spotAt(line: number, journey: Pick<Journey, 'line'>): Spot | undefined {
    const statement = this.statements.findLast(({ node, parent }) => {
      const [first, last] = this.linesOf(node);
      return first <= line && line <= last && this.linesOf(parent)[0] < line;
    });
    const declaresJourney = (call: t.Node): boolean =>
      isCall(call) && (declared(call) ?? (this.linesOf(call)[0] === journey.line && 'journey')) === 'journey';
    const test = statement?.getAncestry().findLast((above) => above.isFunction() && declaresJourney(above.parent));
    return statement && test && { file: this, statement, test: test as NodePath<t.Function> };
  }

  /** The assertions that lie within this code. */
  assertionsIn(node: t.Node): JourneyFile['assertions'] {
    return this.assertions.filter(({ path }) => contains(rangeOf(node), rangeOf(path.node)));
  }
}

export function isAssertion({ file, statement }: Spot): boolean {
  return statement.isExpressionStatement() && file.assertionsIn(statement.node).length > 0;
}

/** The statement that many places on, or back, in the same block. */
export function beside(spot: Spot, places: number): Spot | undefined {
  const statement = spot.statement.getSibling(Number(spot.statement.key) + places);
  return statement.node ? { ...spot, statement } : undefined;
}

export function mayAwait({ statement }: Spot): boolean {
  return statement.getFunctionParent()?.node.async ?? false;
}
