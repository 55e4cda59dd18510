// A journey that failed at some step fails there again, whatever has been written after that step.
import * as t from '@babel/types';
import { endOf, startOf } from '../instrument/cursor.js';
import { hashOf } from '../mapping/stored/outline.js';
import type { Journey, Place } from '../model/journey.js';
import { nodesIn } from '../syntax/code/syntax.js';
import { childrenOf, parseScripts, UnreadableSource } from '../syntax/parse.js';

/** A statement such as `test('pays', async () => { … })`. */
interface Definition {
  readonly statement: t.Statement;
  readonly steps: readonly t.Statement[];
}

interface JourneyFile {
  readonly source: string;
  readonly definitions: readonly Definition[];
  /** The code that can act on a journey from anywhere in the file: hooks, helpers, settings and hoisted declarations. */
  readonly shared: string;
}

export class FailingSteps {
  readonly #files = new Map<string, JourneyFile>();

  constructor(
    private readonly sourceOf: (path: string) => string,
    private readonly journeys: readonly Pick<Journey, 'id' | 'file' | 'line'>[],
  ) {}

  /**
   * A hash of all in the journey's file that runs before it has failed at `step`. Undefined unless that is one of the
   * journey's own statements: a hook, a helper or a callback could be running on behalf of a later one.
   */
  hashUpTo(journeyId: string, step: Place | undefined): string | undefined {
    const journey = this.journeys.find(({ id }) => id === journeyId);
    if (!journey || step?.file !== journey.file) return undefined;
    const { source, definitions, shared } = this.#read(journey.file);
    const own = definitions.find(({ statement }) => statement.loc?.start.line === journey.line);
    const onLine =
      own?.steps.filter(({ loc }) => loc && loc.start.line <= step.line && step.line <= loc.end.line) ?? [];
    const last = onLine.at(-1);
    if (!last || !onLine.every(isPlainStep)) return undefined;
    return hashOf(JSON.stringify([shared, source.slice(0, endOf(last))]));
  }

  #read(path: string): JourneyFile {
    const lines = (): number[] => this.journeys.flatMap(({ file, line }) => (file === path ? line : []));
    const file = this.#files.get(path) ?? journeyFile(path, this.sourceOf(path), new Set(lines()));
    this.#files.set(path, file);
    return file;
  }
}

function journeyFile(path: string, source: string, journeyLines: ReadonlySet<number>): JourneyFile {
  const definitions = programsOf(path, source).flatMap((program) => definitionsIn(program, journeyLines));
  const between = definitions.map(({ statement }, index) =>
    source.slice(endOf(statement), definitions[index + 1]?.statement.start ?? undefined),
  );
  const hoisted = definitions
    .flatMap(({ steps }) => steps.filter(isHoisted))
    .map((step) => source.slice(startOf(step), endOf(step)));
  return { source, definitions, shared: [...between, ...hoisted].map((text) => text.trim()).join('') };
}

function programsOf(path: string, source: string): t.Program[] {
  try {
    return parseScripts(path, source).scripts.map(({ ast }) => ast.program);
  } catch (error) {
    if (error instanceof UnreadableSource) return [];
    throw error;
  }
}

/** In source order. A statement that holds another definition is a group. */
function definitionsIn(node: t.Node, journeyLines: ReadonlySet<number>): Definition[] {
  const inner = childrenOf(node).flatMap((child) => definitionsIn(child, journeyLines));
  if (inner.length > 0 || !t.isExpressionStatement(node) || !journeyLines.has(node.loc?.start.line ?? 0)) return inner;
  const callback = t.isCallExpression(node.expression) ? node.expression.arguments.at(-1) : undefined;
  return t.isFunction(callback) && t.isBlockStatement(callback.body)
    ? [{ statement: node, steps: callback.body.body }]
    : [];
}

function isHoisted(step: t.Statement): boolean {
  return t.isFunctionDeclaration(step) || t.isVariableDeclaration(step, { kind: 'var' });
}

/** It has ended by the time that the next one starts: it keeps no promise, and hands over no callback. */
function isPlainStep(step: t.Statement): boolean {
  const hasFunction = nodesIn(step).some((node) => t.isFunction(node));
  return t.isExpressionStatement(step) && !t.isAssignmentExpression(step.expression) && !hasFunction;
}
