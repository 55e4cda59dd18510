// Finds the script blocks of a Vue or Svelte component.

export interface ScriptBlock {
  /** Offsets of the text between the tags. */
  readonly start: number;
  readonly end: number;
  /** An attribute without a value maps to the empty string. */
  readonly attributes: Readonly<Record<string, string>>;
}

const COMMENT_OR_TAG = /<!--[\s\S]*?(?:-->|$)|<(\/?)([a-z][\w:.-]*)((?:"[^"]*"|'[^']*'|[^'"<>])*)>/gi;
const ATTRIBUTE = /([^\s=/]+)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|(\S+)))?/g;
/** A script inside one of these belongs to the page, not to the component. */
const MARKUP = new Set(['template', 'svelte:head']);
const RAW_TEXT = new Set(['script', 'style']);

export function scriptBlocks(source: string): ScriptBlock[] {
  const blocks: ScriptBlock[] = [];
  const tags = new RegExp(COMMENT_OR_TAG);
  let depth = 0;
  for (let tag = tags.exec(source); tag; tag = tags.exec(source)) {
    const [, closing, name = '', attributes = ''] = tag;
    if (attributes.endsWith('/')) continue;
    if (MARKUP.has(name)) depth = Math.max(0, depth + (closing ? -1 : 1));
    if (closing || !RAW_TEXT.has(name)) continue;
    const start = tags.lastIndex;
    const end = source.indexOf(`</${name}`, start);
    if (end < 0) break;
    if (name === 'script' && depth === 0) blocks.push({ start, end, attributes: attributesOf(attributes) });
    tags.lastIndex = end;
  }
  return blocks;
}

function attributesOf(text: string): Record<string, string> {
  return Object.fromEntries(
    [...text.matchAll(ATTRIBUTE)].map(([, name, double, single, bare]) => [name, double ?? single ?? bare ?? '']),
  );
}
