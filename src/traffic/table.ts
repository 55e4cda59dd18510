// Reads the rows of an analytics export.
import { pipeline } from 'node:stream/promises';
import { CsvError, parse } from 'csv-parse';
import { WaylayError } from '../base/errors.js';
import { count, numeral, oneLine } from '../base/text.js';
import { lineEnd, longestLine } from './access-log.js';
import { isAddress } from './route.js';
import { csvOptions, findHeader, isHeaderRow, plainName, type TableHeader, visitNames } from './table-header.js';
import type { Tally } from './tally.js';
import { wholeNumberIn } from './whole-number.js';

const mostLinesAboveHeader = 1000;
/** Umami's type 1 is a page view. */
const pageViewEvent = /^(?:1|page[ _]?view)$/i;

/** `head` is the start of `text`. */
export async function readTable(name: string, head: string, text: AsyncIterable<string>, tally: Tally): Promise<void> {
  const header = findHeader(name, head.split(lineEnd, mostLinesAboveHeader));
  const rows = new Rows(name, header, tally);
  const parser = parse({
    ...csvOptions,
    delimiter: header.delimiter,
    record_delimiter: ['\r\n', '\n', '\r'],
    max_record_size: longestLine,
    on_record: (row: string[], { lines }) => void rows.take(row, header.line + lines),
  });
  // The parser starts below the header, since what stands above it need not be CSV.
  const above = head.match(new RegExp(`^(?:[^\\r\\n]*(?:\\r\\n|\\n|\\r(?!\\n))){${header.line}}`))?.[0].length ?? 0;
  try {
    await pipeline(skip(text, above), parser.resume());
  } catch (error) {
    // The parser's own message quotes the file.
    if (!(error instanceof CsvError)) throw error;
    throw new WaylayError(
      `${name}:${rows.line + 1} is not valid CSV: a quote is out of place or never closed, or the row is over 1 MiB.`,
      'Export the file again.',
    );
  }
  rows.finish();
}

async function* skip(text: AsyncIterable<string>, length: number): AsyncIterable<string> {
  let left = length;
  for await (const chunk of text) {
    if (chunk.length > left) yield chunk.slice(left);
    left = Math.max(0, left - chunk.length);
  }
}

class Rows {
  /** Of the last row that was taken. */
  line: number;
  /** An export may go on with other tables, such as the views of each day. */
  #isInTable = true;
  /** The last row was empty or a comment, as the one before another table is. */
  #wasGap = false;
  #otherPagesLine: number | undefined;
  readonly #nameless = { rows: 0, views: 0, line: 0 };

  constructor(
    private readonly name: string,
    private readonly header: TableHeader,
    private readonly tally: Tally,
  ) {
    this.line = header.line;
  }

  take(row: readonly string[], line: number): void {
    const { names, page, views, event, status, method } = this.header;
    const cell = (column: number | undefined) => (column === undefined ? undefined : row[column]);
    const address = row[page] ?? '';
    this.line = line;
    const followsGap = this.#wasGap;
    this.#wasGap = !row.some(Boolean) || (/^#(?![/\d])/.test(row[0] ?? '') && !isAddress(address));
    if (this.#wasGap) return;
    if (followsGap && isHeaderRow(row)) this.#isInTable = plainName(row.join()) === plainName(names.join());
    if (!this.#isInTable && isAddress(address)) this.#otherPagesLine ??= line;
    if (!this.#isInTable || (views === undefined && !pageViewEvent.test(cell(event) ?? '1'))) return;
    if (isAddress(address)) {
      const request = { address, method: cell(method)?.toUpperCase(), status: Number(cell(status)) || undefined };
      this.tally.add(request, this.#viewsIn(row));
      return;
    }
    const amount = wholeNumberIn(cell(views) ?? '');
    const isTotal =
      row.some((text) => /^(?:grand |sub)?total|^summe?$|^gesamt/i.test(text)) || !row.slice(0, views).some(Boolean);
    if (!amount || isTotal) return;
    this.#nameless.rows += 1;
    this.#nameless.views += amount;
    this.#nameless.line ||= line;
  }

  finish(): void {
    const { rows, views, line } = this.#nameless;
    const column = this.header.names[this.header.views ?? -1] ?? '';
    if (rows > 0)
      this.tally.warnings.push(
        `${this.name} has ${count(rows, 'row')} with no address, from line ${numeral(line)} on, so ${count(views, 'view')} could not be counted. If they are Matomo's folders, flatten the report.`,
      );
    if (this.#otherPagesLine)
      this.tally.warnings.push(
        `${this.name} has pages under another header, from line ${numeral(this.#otherPagesLine)} on. They were left out.`,
      );
    if (visitNames.test(plainName(column)))
      this.tally.warnings.push(`${this.name} has no column of views, so "${oneLine(column)}" stands in for it.`);
  }

  #viewsIn(row: readonly string[]): number {
    const { names, views, delimiter } = this.header;
    const place = `${this.name}:${this.line}`;
    if (row.slice(names.findLastIndex(Boolean) + 1).some(Boolean) && row.length > names.length)
      throw new WaylayError(
        `${place} has ${row.length} cells under a header of ${names.length}, so its views cannot be told.`,
        `Put quotes around each number or address that holds "${delimiter}".`,
      );
    if (views === undefined) return 1;
    const cell = row[views];
    const amount = cell === undefined ? undefined : wholeNumberIn(cell);
    if (amount !== undefined) return amount;
    // Any other text could be an address or a visitor.
    const shown = /^[-\d.,\s]{1,10}[km%]?$/i.test(cell ?? '') ? `"${cell}"` : 'the cell';
    throw new WaylayError(
      `${place}: ${shown} under "${oneLine(names[views] ?? '')}" is not a whole number of views.`,
      'Export the counts in full, without rounding or averages.',
    );
  }
}
