// Reads a Maestro flow. It can hold no switch, so each break comes as the flow's whole text.
import { createHash } from 'node:crypto';
import { isMap, isScalar, isSeq, type Node, parseAllDocuments, type YAMLSeq } from 'yaml';
import { forcedMessage } from '../../probe/suite-terms.cjs';
import { Lines } from '../../syntax/code/lines.js';
import { applyEdit, type Edit } from '../../syntax/edit/apply.js';
import type { Range } from '../../syntax/operator.js';
import type { Assertion, Counter, SuiteFile, SuiteMutant } from './suite-code.js';

interface Command {
  readonly name: string;
  readonly argument: unknown;
  /** From its first word to the end of its last. */
  readonly range: Range;
  readonly list: YAMLSeq;
  readonly optional: Assertion['optional'];
}

const ASSERTS = /^(assert|extendedWaitUntil$)/;
const WAITS = /^(extendedWaitUntil|waitForAnimationToEnd)$/;
const NO_STEP = /^(takeScreenshot|startRecording|stopRecording|stopApp|killApp)$/;

export function readFlowCode(path: string, source: string, nextSite: Counter): SuiteFile {
  const lines = new Lines(source);
  const site = nextSite();
  const seen = new Map<string, number>();
  const assertions: Assertion[] = [];
  const mutants: SuiteMutant[] = [];

  function add(operator: string, description: string, edit: Edit, assertion?: Assertion): void {
    const { range } = edit;
    const original = source.slice(...range);
    const key = JSON.stringify([path, operator, original.replace(/[\s'"]+/g, ' ')]);
    seen.set(key, (seen.get(key) ?? 0) + 1);
    const id = createHash('sha256')
      .update(`${key}${seen.get(key)}`)
      .digest('hex')
      .slice(0, 10);
    const location = { start: lines.positionAt(range[0]), end: lines.positionAt(range[1]) };
    const mutant = { id, file: path, location, operator, description, original, ...edit };
    mutants.push({ site, written: [path, applyEdit(source, edit)], mutant, assertion });
  }

  function assertionOf({ range, optional }: Command): Assertion {
    const lineEnd = range[1] + source.slice(range[1]).search(/\r?\n|$/);
    const dash = source.lastIndexOf('-', range[0]);
    const indent = ' '.repeat(lines.positionAt(dash).column - 1);
    const failure = {
      range: [lineEnd, lineEnd],
      replacement: `\n${indent}- assertVisible: "${forcedMessage}"`,
    } as const;
    const span = [lines.lineAt(range[0]), lines.lineAt(range[1])] as const;
    const place = { file: path, line: span[0], lines: span, code: source.slice(...range) };
    return { site, written: [path, applyEdit(source, failure)], ...place, owner: site, optional };
  }

  const body = parseAllDocuments(source, { uniqueKeys: false }).at(-1)?.contents;
  for (const command of commandsIn(body, source, false)) {
    const { name } = command;
    const assertion = ASSERTS.test(name) ? assertionOf(command) : undefined;
    const weaker = name === 'assertVisible' && textOf(command);
    if (assertion) assertions.push(assertion);
    if (WAITS.test(name)) add('early-wait', 'makes the wait return at once', removal(command, source), assertion);
    else if (assertion) add('delete-assertion', 'deletes the assertion', removal(command, source), assertion);
    else if (!NO_STEP.test(name)) add('drop-step', 'drops the step', removal(command, source));
    if (weaker) add('weaken-matcher', 'weakens the assertion', { range: weaker, replacement: '".*"' }, assertion);
  }
  add('skip-journey', 'skips the journey', { range: [0, source.length], replacement: '' });
  return { path, source, assertions, mutants, site };
}

function commandsIn(list: unknown, source: string, shielded: boolean): Command[] {
  if (!isSeq(list) || list.flow) return [];
  return (list.items as Node[]).flatMap((item) => {
    const [pair] = isMap(item) ? item.items : [];
    const argument = pair?.value;
    const [start = 0, end = 0] = item.range ?? [];
    const range = [start, start + source.slice(start, end).trimEnd().length] as const;
    const isOptional = isMap(argument) && argument.get('optional') === true;
    const optional = shielded ? 'around' : isOptional ? 'itself' : undefined;
    const inner = isMap(argument) ? commandsIn(argument.get('commands'), source, shielded || isOptional) : [];
    return inner.length > 0 ? inner : [{ name: String(pair?.key ?? item), argument, range, list, optional }];
  });
}

/** A list may not be left empty, so its only command is replaced by one that does nothing. */
function removal({ range, list }: Command, source: string): Edit {
  if (list.items.length === 1) return { range, replacement: 'evalScript: "0"' };
  return { range: [source.lastIndexOf('-', range[0]), range[1]], replacement: '' };
}

function textOf({ argument }: Command): Range | undefined {
  const text = isMap(argument) ? argument.get('text', true) : argument;
  return isScalar(text) && text.range && text.value !== '.*' ? [text.range[0], text.range[1]] : undefined;
}
