// Reads the rows out of a dump that MySQL has written as XML.
import { XMLParser } from 'fast-xml-parser';
import type { Table } from './table.js';

interface Dump {
  readonly mysqldump: { database?: { name: string; table_data?: { name: string; row?: { field: Field[] }[] }[] }[] };
}
type Field = { readonly name: string; readonly '#text'?: string; readonly 'xsi:nil'?: string };

export function tablesInDump(xml: string): Table[] {
  const parser = new XMLParser({
    ignoreAttributes: false,
    attributeNamePrefix: '',
    parseTagValue: false,
    isArray: (name) => /^(?:database|table_data|row|field)$/.test(name),
  });
  const { database: databases = [] } = (parser.parse(xml) as Dump).mysqldump;
  const rowOf = (fields: readonly Field[]): object =>
    Object.fromEntries(fields.map((field) => [field.name, field['xsi:nil'] ? null : (field['#text'] ?? '')]));
  return databases.flatMap(({ table_data: tables = [] }) =>
    tables.map(({ name, row = [] }) => ({ name, rows: row.map(({ field }) => rowOf(field)) })),
  );
}
