// Puts printable text into Markdown so that it stays text, and cuts Markdown so that it stays whole.

/** Prose. An invisible joiner keeps GitHub from making mentions, references, emoji and links of it. */
export function prose(text: string): string {
  return text
    .replace(/[\\`*_[\]<>|~&$#!]/g, '\\$&')
    .replace(/[@#](?=\w)|:(?=[\w/+-])|\bwww(?=\.)|\bGH(?=-\d)/gi, '$&\u2060')
    .replace(/^(\d*)([-+=.)])(?=\s|$|[-=])/, '$1\\$2');
}

/** An inline code span. It must not go in a table, where a pipe would end the cell. */
export function code(text: string): string {
  const ticks = backticksFor(text, 1);
  const gap = /^[` ]|[` ]$/.test(text) ? ' ' : '';
  return `${ticks}${gap}${text}${gap}${ticks}`;
}

export function fenced(language: string, lines: readonly string[]): string {
  const text = lines.join('\n');
  const ticks = backticksFor(text, 3);
  return `${ticks}${language}\n${text}\n${ticks}`;
}

/** As many blocks as fit, with a blank line after each, and `leftOut` for the rest. No block is cut. */
export function within(maxBytes: number, blocks: Iterable<string>, leftOut: string): string[] {
  const kept: string[] = [];
  let bytes = Buffer.byteLength(leftOut) + 2;
  for (const block of blocks) {
    bytes += Buffer.byteLength(block) + 2;
    if (bytes > maxBytes) return [...kept, leftOut];
    kept.push(block);
  }
  return kept;
}

/** Splits at the blank lines that are outside fences. */
export function blocksOf(markdown: string): string[] {
  const blocks: string[][] = [[]];
  let fence: string | undefined;
  for (const line of markdown.split(/\r?\n/)) {
    const [, ticks, rest] = line.match(/^ {0,3}(`{3,}|~{3,})([^`]*)$/) ?? [];
    if (!fence) fence = ticks;
    else if (ticks?.startsWith(fence) && !rest?.trim()) fence = undefined;
    if (fence || line.trim()) blocks.at(-1)?.push(line);
    else blocks.push([]);
  }
  return blocks.filter((lines) => lines.length > 0).map((lines) => lines.join('\n'));
}

function backticksFor(text: string, fewest: number): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0);
  return '`'.repeat(Math.max(fewest, longest + 1));
}
