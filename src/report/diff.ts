// A mutant as whole lines before and after, cut down for reading.
import { clip, count, lineBreak, printable } from '../base/text.js';
import type { Mutant } from '../model/mutant.js';

export interface DiffLine {
  /** A `gap` stands for lines that were left out. */
  readonly kind: 'context' | 'removed' | 'added' | 'gap';
  /** In the original source. */
  readonly number?: number;
  /** Printable text: what comes before the part that changes, that part, and what follows. */
  readonly parts: readonly [lead: string, changed: string, tail: string];
}

export const signs: Record<DiffLine['kind'], string> = { context: ' ', removed: '-', added: '+', gap: ' ' };

const maxLines = 10;
const maxPart = 160;

/** `lines` is the file's source, from `linesOf`. */
export function diffOf(lines: readonly string[], mutant: Mutant, context = 0): DiffLine[] {
  const { start, end } = mutant.location;
  const words = sharedEnds(wordsOf(mutant.original), wordsOf(mutant.replacement));
  const lead = ((lines[start.line - 1] ?? '').slice(0, start.column - 1) + words.head.join('')).split(lineBreak);
  const tail = (words.tail.join('') + (lines[end.line - 1] ?? '').slice(end.column - 1)).split(lineBreak);
  // A mutant of a long expression often changes few of its lines. The others count as context.
  const first = start.line + lead.length - 1;
  const last = end.line - tail.length + 1;
  const side = (kind: 'removed' | 'added', changed: string[]): DiffLine[] =>
    changed
      .join('')
      .split(lineBreak)
      .map((text, index, all) => ({
        kind,
        number: kind === 'removed' ? first + index : undefined,
        parts: [(index === 0 && lead.at(-1)) || '', text, (index === all.length - 1 && tail[0]) || ''],
      }));
  const between = (from: number, to: number): DiffLine[] =>
    lines.slice(from - 1, to).map((text, index) => ({ kind: 'context', number: from + index, parts: ['', '', text] }));

  const added = side('added', words.added);
  const blocks = [
    between(Math.max(1, Math.min(start.line, first - context)), first - 1),
    side('removed', words.removed),
    added.some((line) => textOf(line).trim()) ? added : [],
    between(last + 1, last + context),
  ];
  return dedent(blocks.flatMap(shorten)).map(fit);
}

/** Splits two lists into what they share at each end, and what differs between. */
export function sharedEnds(before: string[], after: string[]): Record<'head' | 'removed' | 'added' | 'tail', string[]> {
  const most = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < most && before[head] === after[head]) head++;
  while (head + tail < most && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  return {
    head: before.slice(0, head),
    removed: before.slice(head, before.length - tail),
    added: after.slice(head, after.length - tail),
    tail: before.slice(before.length - tail),
  };
}

/** Names and operators stay whole, so that a change from `>=` to `>` is shown as that. */
function wordsOf(code: string): string[] {
  return code.match(/[\p{L}\p{N}_$]+|[-+*=<>!&|?]+|\r\n|./gsu) ?? [];
}

export function textOf(line: DiffLine | undefined): string {
  return line?.parts.join('') ?? '';
}

function shorten(lines: DiffLine[]): DiffLine[] {
  if (lines.length <= maxLines) return lines;
  const gap: DiffLine = { kind: 'gap', parts: ['', '', `… ${count(lines.length - maxLines + 1, 'more line')}`] };
  return [...lines.slice(0, maxLines - 3), gap, ...lines.slice(-2)];
}

/** Takes off the indent that all the lines share. */
function dedent(lines: DiffLine[]): DiffLine[] {
  const indents = lines.filter(({ kind }) => kind !== 'gap').map((line) => textOf(line).search(/\S/));
  const shared = Math.min(...indents.filter((indent) => indent >= 0));
  return lines.map((line) => {
    if (line.kind === 'gap') return line;
    const [lead, changed, tail] = line.parts;
    const cut = (text: string, offset: number) => text.slice(Math.max(0, shared - offset));
    return { ...line, parts: [cut(lead, 0), cut(changed, lead.length), cut(tail, lead.length + changed.length)] };
  });
}

/** Keeps the part that changes in view, however long its line. */
function fit(line: DiffLine): DiffLine {
  const [lead, changed, tail] = line.parts;
  const near = lead.length > maxPart ? `…${lead.slice(1 - maxPart).replace(/^[\uDC00-\uDFFF]/, '')}` : lead;
  return { ...line, parts: [printable(near), printable(clip(changed, 2 * maxPart)), printable(clip(tail, maxPart))] };
}
