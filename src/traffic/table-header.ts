// Finds the table of page views in an analytics export: its header, its separator, and its columns.
import { parse } from 'csv-parse/sync';
import { WaylayError } from '../base/errors.js';
import { oneLine } from '../base/text.js';
import { isAddress, routeOf } from './route.js';

export interface TableHeader {
  /** From 1. */
  readonly line: number;
  readonly delimiter: string;
  readonly names: readonly string[];
  /** Indexes of columns. Without `views`, each row is one event. */
  readonly page: number;
  readonly views?: number;
  readonly event?: number;
  readonly status?: number;
  readonly method?: number;
}

export const csvOptions = { relax_quotes: true, relax_column_count: true, trim: true };

const delimiters = [',', ';', '\t', '|'];
const sampleRows = 30;

// Names of columns, as `plainName` gives them. In each list, an earlier pattern wins over a later one.
const viewNames = [
  /^(?:ga|total|screen)?(?:page)?views$|^(?:nbhits|(?:seiten)?aufrufe|(?:pages)?vues|vistas|visualiza(?:ciones|ções)|visualizzazioni|(?:pagina)?weergaven|visningar|wyświetlenia|表示回数)$/,
  /^(?:hits|requests|(?:view|request)?count|total|y)$/,
];
export const visitNames =
  /^(?:(?:unique|active|total|nb)?(?:visitors|visits|users|sessions)|uniques|unique(?:page)?views)$/;
const pageNames = [/^metadataurl$/, /^(?:ga|page|url|full|request)*(?:path|url|uri|location)|^(?:page|route)$/, /./];
const otherAddresses = /refer|previous|next|source|host|domain|title|query$/;

export function plainName(name: string): string {
  return name.toLowerCase().replace(/[^\p{L}]/gu, '');
}

function cellsOf(line: string, delimiter: string): string[] {
  try {
    return parse(line, { ...csvOptions, delimiter })[0] ?? [];
  } catch {
    // A title may well have a stray quote.
    return [];
  }
}

/** `lines` are the first of the file. Titles, comments and other tables may come before the header. */
export function findHeader(file: string, lines: readonly string[]): TableHeader {
  let refusal: WaylayError | undefined;
  for (const [index, line] of lines.entries()) {
    for (const delimiter of delimiters.filter((one) => line.includes(one) && /\p{L}/u.test(line))) {
      const names = cellsOf(line, delimiter);
      const columns = (pattern: RegExp) => names.flatMap((name, at) => (pattern.test(plainName(name)) ? at : []));
      const [event] = columns(/^event(?:type|name)$/);
      const [status] = columns(/^(?:http|response)?status(?:code)?$/);
      const [method] = columns(/^(?:http|request)?method$/);
      const counts = [...viewNames, visitNames].map(columns).find(({ length }) => length > 0) ?? [];
      if (names.some(isAddress) || (counts[0] ?? event ?? status) === undefined) continue;

      const place = `${file}:${index + 1}`;
      const ambiguous = (what: string, among: number[]) =>
        new WaylayError(
          `${place} has several columns that could be the ${what}: ${among.map((at) => `"${oneLine(names[at] ?? '', 40)}"`).join(', ')}.`,
          'Keep one of them.',
        );
      const rows = rowsAfter(lines, index, delimiter);
      const pages = pageColumns(names, rows);
      const [page] = pages;
      if (page === undefined) {
        refusal ??= new WaylayError(
          `${place} is a header, but no column under it holds addresses of pages.`,
          'Export the views by page path, such as /cart, and not by title or date. In Matomo, flatten the report.',
        );
        continue;
      }
      if (counts.length > 1) throw ambiguous('views', counts);
      const differ = (row: string[]) => new Set(pages.map((at) => routeOf(row[at] ?? ''))).size > 1;
      if (rows.some((row) => isAddress(row[page] ?? '') && differ(row))) throw ambiguous('page', pages);
      return { line: index + 1, delimiter, names, page, views: counts[0], event, status, method };
    }
  }
  throw (
    refusal ??
    new WaylayError(
      `${file} is not an access log, and has no header with a column of views.`,
      'Give a log in the common or combined format or in JSON lines, or a CSV file with a header such as "Page,Views".',
    )
  );
}

/** The first rows of the table, up to the header of another. The very first may hold units. */
function rowsAfter(lines: readonly string[], header: number, delimiter: string): string[][] {
  const filled = lines.slice(header + 1).filter((line) => /[\p{L}\d]/u.test(line) && !/^#(?!\/)/.test(line));
  const rows = filled.slice(0, sampleRows).map((line) => cellsOf(line, delimiter));
  const end = rows.findIndex((row, index) => index > 0 && isHeaderRow(row));
  return end < 0 ? rows : rows.slice(0, end);
}

/** Several cells, of which none is an address or a number. */
export function isHeaderRow(row: readonly string[]): boolean {
  return row.filter(Boolean).length > 1 && !row.some((cell) => isAddress(cell) || /^-?\d/.test(cell));
}

/** They are told by what they hold, since their names depend on the tool and its language. */
function pageColumns(names: readonly string[], rows: readonly string[][]): number[] {
  const holding = names.flatMap((name, at) =>
    !otherAddresses.test(plainName(name).replace(/andquery$/, '')) && rows.some((row) => isAddress(row[at] ?? ''))
      ? at
      : [],
  );
  const ranked = pageNames.map((pattern) => holding.filter((at) => pattern.test(plainName(names[at] ?? '') || '-')));
  return ranked.find(({ length }) => length > 0) ?? [];
}
