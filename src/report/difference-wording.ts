// Puts into a sentence what a journey could have seen. It is printable, but not yet escaped for Markdown or HTML.
import { clip, oneLine, printable } from '../base/text.js';
import type { Difference, SurvivorEffect } from '../model/difference.js';

const longestValue = 90;
const mostValues = 6;

/** `cause` is `the mutant` or `the change`. */
export function describeDifference(difference: Difference, cause: string): string {
  const { step, subject, where } = difference;
  const [before, after] = clausesOf(difference);
  const namesStep = step.title !== subject || where === 'page';
  const sentence = `${namesStep ? `after "${oneLine(step.title, 60)}", ` : ''}${before}; with ${cause}, ${after}.`;
  return sentence.replace(/^(?:after|the|line)\b/, (word) => word.charAt(0).toUpperCase() + word.slice(1));
}

/** What is so without the cause, and what with it. */
function clausesOf(difference: Difference): [string, string] {
  const { where, path } = difference;
  const [last = '', parent = ''] = path.toReversed().map((part) => oneLine(part, 80));
  const [without, withIt] = valuesOf(difference);
  const either = (has: string, lacks: string, gone: string, come: string): [string, string] =>
    without === undefined ? [`${lacks} ${withIt}`, come] : [`${has} ${without}`, withIt ?? gone];
  const subject = oneLine(difference.subject, 80);
  const page = subject === '1' ? 'the page' : `${subject.includes('.') ? 'frame' : 'page'} ${subject}`;

  if (
    where === 'page' &&
    /^\[/.test(last) &&
    (difference.without ?? difference.with) === 'true' &&
    !(without && withIt)
  )
    return without
      ? [`the ${parent} is ${last.slice(1, -1)}`, 'it is not']
      : [`the ${parent} is not ${last.slice(1, -1)}`, 'it is'];
  if (where === 'page' && last === 'text') {
    const [before, after] = either(`${page} says`, `${page} does not say`, 'it does not', 'it does');
    const name = parent.match(/".*"/)?.[0];
    return [name ? `${before} in ${name}` : before, after];
  }
  if (where === 'page' && /^[a-z]+$/.test(last) && last !== 'title' && path[0] !== 'style') {
    const [before, after] = either(`${page} has the ${last}`, `${page} has no ${last}`, 'it does not', 'it does');
    return [before.replace(/ ""$/, ''), after];
  }
  if (where === 'response' && path.join() === 'status') {
    if (without && withIt) return [`${subject} answers ${without}`, withIt];
    return without ? [`${subject} is requested`, 'it is not'] : [`${subject} is not requested`, 'it is'];
  }
  if (where === 'output' && path[1] === 'line') {
    const stream = path[0] === 'stderr' ? ' on stderr' : '';
    const [before, after] = either(`"${subject}" prints`, `"${subject}" does not print`, 'it does not', 'it does');
    return [before + stream, after];
  }
  const thing = nameOf(difference, { page, subject, last, parent });
  return without === undefined
    ? [`${thing} is missing`, `it is ${withIt}`]
    : [`${thing} is ${without}`, withIt ?? 'it is missing'];
}

function nameOf({ where, path }: Difference, names: Record<'page' | 'subject' | 'last' | 'parent', string>): string {
  const { page, subject, last, parent } = names;
  const [part = '', ...inner] = path;
  const field = oneLine(
    inner
      .map((key) => (/^\d+$/.test(key) ? `[${key}]` : `.${key}`))
      .join('')
      .replace(/^\./, ''),
    80,
  );
  if (where === 'address') return `the address of ${page}`;
  if (where === 'page') {
    if (part === 'style' || last === 'title') return `the ${last} of ${page}`;
    return `the ${last === '/url' ? 'target' : last.replace(/[^\w-]/g, '')} of the ${parent}`;
  }
  if (where === 'rows')
    return field ? `the column ${field} of the row ${part} in ${subject}` : `the number of rows ${part} in ${subject}`;
  if (where === 'output')
    return field ? `the field ${field} in the ${part} of "${subject}"` : `the ${part} of "${subject}"`;
  if (part === 'header') return `the ${field} header of ${subject}`;
  if (part === 'request') return 'the request';
  const isMarkup = last.startsWith('<');
  const place = inner[0] === 'line' ? `line ${last}` : field && `the ${isMarkup ? '' : 'field '}${field}`;
  return place ? `${place} in the response to ${subject}` : `the ${part} of the response to ${subject}`;
}

/** Long values are cut to where they differ. Text is quoted, unless it is JSON or a number, which speak for themselves. */
function valuesOf({ where, path, without, with: withIt }: Difference): (string | undefined)[] {
  let same = 0;
  while (without && withIt && same < without.length && without[same] === withIt[same]) same++;
  const isLong = Math.max(without?.length ?? 0, withIt?.length ?? 0) > longestValue;
  const from = isLong ? Math.max(0, same - longestValue / 3) : 0;
  const isText = where === 'page' || path[1] === 'line' || path[1]?.startsWith('<') || path[0] === 'header';
  return [without, withIt].map((value) => {
    if (value === undefined) return undefined;
    const cut = printable(clip(from > 0 ? `…${value.slice(from)}` : value, longestValue));
    return isText ? `"${cut}"` : cut;
  });
}

/** Where the assertion belongs. */
export function adviceOn({ step: { place }, overwritten, lines }: Difference): string {
  const line = place && `${printable(place.file)}:${place.line}`;
  if (overwritten)
    return `It is gone by the end of ${line ?? 'that step'}, so the assertion belongs within what that calls.`;
  if (lines.length === 0) return 'Nothing looked. Add an assertion on it.';
  return `Nothing looked: add an assertion after ${line}.`;
}

/** Such as "`total` was 900, 1200 and 7400, never 5000". */
export function describeOperands(operands: NonNullable<SurvivorEffect['operands']>): string {
  const clauses = operands.slice(0, 4).map(({ code, values, never }) => {
    const sorted = values.every((value) => Number.isFinite(Number(value)))
      ? values.toSorted((a, b) => +a - +b)
      : values;
    const shown = [...sorted.slice(0, mostValues).map(printable), ...(values.length > mostValues ? ['others'] : [])];
    const list = shown.length > 1 ? `${shown.slice(0, -1).join(', ')} and ${shown.at(-1)}` : `always ${shown[0]}`;
    return `\`${oneLine(code, 60)}\` was ${list}${never ? `, never ${oneLine(never, 40)}` : ''}`;
  });
  return clauses.join('; ');
}
