// Reads a journey or helper in JavaScript or TypeScript, and puts each of its assertions and breaks behind a switch.
import * as t from '@babel/types';
import { suiteOperators } from '../../../operators/suite.js';
import { type Candidate, findCandidates } from '../../candidates/candidates.js';
import { instrument, type NumberedEdit } from '../../instrument/instrument.js';
import { canSwitch } from '../../instrument/placement.js';
import { differs, PROBE } from '../../instrument/probe-calls.js';
import { declared, isInJourney } from '../../syntax/code/journeys.js';
import { contains, Lines, rangeOf } from '../../syntax/code/lines.js';
import { type ParsedSource, parseSource } from '../../syntax/parse.js';
import type { NodePath } from '../../syntax/traverse.js';
import { forceFailure } from './forcing.js';
import type { Assertion, Counter, SuiteFile, SuiteMutant } from './suite-code.js';

/** Throws `UnreadableSource`. */
export function readScript(path: string, source: string, nextSite: Counter): SuiteFile {
  const parsed = parseSource(path, source);
  const lines = new Lines(source);
  const found = findCandidates(parsed, lines.all, [forceFailure, ...suiteOperators]);
  const sites: NumberedEdit[] = [];
  const entries = new Map<t.Node, number | undefined>();

  function switchFor(edit: NumberedEdit['mutant'] | undefined): number | undefined {
    if (!edit || !canSwitch(parsed, edit)) return undefined;
    const site = nextSite();
    sites.push({ site, mutant: edit });
    return site;
  }

  function entryOf(node: t.Node): number | undefined {
    if (!entries.has(node)) entries.set(node, switchFor(firstEditIn(node, parsed)));
    return entries.get(node);
  }

  function assertionOf({ mutant, nodePath: at }: Candidate): Assertion[] {
    const site = switchFor(mutant);
    if (site === undefined) return [];
    const [first, last] = rangeOf((at.getStatementParent() ?? at).node);
    const link = mutant.description === 'request' && ((at.node as t.CallExpression).callee as t.MemberExpression);
    const [start] = link ? rangeOf(link.property) : mutant.range;
    const place = { file: path, line: lines.lineAt(start), lines: [lines.lineAt(first), lines.lineAt(last)] } as const;
    const mayRest = mutant.description === 'guard' && !isInJourney(at);
    return [{ site, ...place, code: source.slice(start, mutant.range[1]), owner: entryOf(ownerOf(at)), mayRest }];
  }

  const forced = found.filter(({ mutant }) => mutant.operator === forceFailure.name);
  const assertions = new Map(
    forced.flatMap((one) => assertionOf(one).map((made) => [one.nodePath.node, made] as const)),
  );

  function suiteMutantOf({ mutant, nodePath: at }: Candidate): SuiteMutant[] {
    const body =
      mutant.operator === 'skip-journey' && (at.node as t.CallExpression).arguments.find((one) => t.isFunction(one));
    const site = body ? entryOf(body) : switchFor(mutant);
    if (site === undefined) return [];
    if (!/^(delete-assertion|weaken-matcher)$/.test(mutant.operator)) return [{ site, mutant }];
    const inside = (): t.Node | undefined =>
      [...assertions.keys()].find((node) => contains(rangeOf(at.node), rangeOf(node)));
    return [{ site, mutant, assertion: assertions.get(at.node) ?? assertions.get(inside() ?? at.node) }];
  }

  const mutants = found.filter(({ mutant }) => mutant.operator !== forceFailure.name).flatMap(suiteMutantOf);
  const switched = { path, code: withSuiteProbe(instrument({ path, source }, sites, '').code, sites), ofSuite: true };
  return {
    path,
    source,
    assertions: [...assertions.values()],
    mutants,
    switched: sites.length > 0 ? switched : undefined,
  };
}

/** The journey's body, the hook or the helper that some code is part of. A plain callback is part of its caller. */
function ownerOf(path: NodePath): t.Node {
  const enclosing = path.getFunctionParent();
  if (!enclosing) return (path.find(({ parent }) => t.isProgram(parent)) ?? path).node;
  const isPart =
    isInJourney(enclosing.parentPath) || (enclosing.listKey === 'arguments' && !declared(enclosing.parent));
  return isPart ? ownerOf(enclosing) : enclosing.node;
}

/** An edit that is never turned on. It only puts a probe at the start of a function or statement. */
function firstEditIn(node: t.Node, parsed: ParsedSource): NumberedEdit['mutant'] | undefined {
  const body = t.isFunction(node) ? node.body : node;
  for (const part of t.isBlockStatement(body) ? body.body : [body]) {
    const first = t.isVariableDeclaration(part) ? part.declarations[0]?.init : part;
    const edit = first && { range: rangeOf(first), replacement: t.isStatement(first) ? '{}' : 'null' };
    // Vitest and Jest move these calls to the top of the file, and would not recognise them behind a switch.
    if (edit && !/^(vi|jest)\./.test(parsed.source.slice(...edit.range)) && canSwitch(parsed, edit)) return edit;
  }
  return undefined;
}

/** Points the instrumenter's calls at the suite's probe. A page has no such probe, so every switch is off there. */
function withSuiteProbe(code: string, sites: readonly NumberedEdit[]): string {
  const silenced = new Set(sites.map(({ site }) => differs(site)));
  return code.replace(new RegExp(`${PROBE}(?:\\.differs)?\\((\\d+)\\)`, 'g'), (call, site) =>
    silenced.has(call) ? 'Boolean()' : `${PROBE}.suite?.(${site})`,
  );
}
