// Reads the first failure out of a JUnit XML report.
import { readFileSync, statSync } from 'node:fs';
import { XMLParser } from 'fast-xml-parser';

export interface JunitFailure {
  /** The name of the test case. */
  readonly name: string;
  readonly message: string;
}

interface Element {
  readonly testsuites?: readonly Element[];
  readonly testsuite?: readonly Element[];
  readonly testcase?: readonly Element[];
  readonly failure?: readonly Element[];
  readonly error?: readonly Element[];
  readonly '@name'?: string;
  readonly '@message'?: string;
  readonly '#text'?: string;
}

const maxBytes = 32 * 1024 ** 2;

const parser = new XMLParser({
  ignoreAttributes: false,
  attributeNamePrefix: '@',
  alwaysCreateTextNode: true,
  parseTagValue: false,
  htmlEntities: true,
  isArray: (_name, _path, _isLeaf, isAttribute) => !isAttribute,
});

function casesIn({ testsuites = [], testsuite = [], testcase = [] }: Element): Element[] {
  return [...testcase, ...[...testsuites, ...testsuite].flatMap(casesIn)];
}

/** The report only explains a failure, so one that is missing, too large or malformed is passed over. */
export function firstFailureIn(file: string): JunitFailure | undefined {
  try {
    if (statSync(file).size > maxBytes) return undefined;
    const failed = casesIn(parser.parse(readFileSync(file, 'utf8'))).find((one) => one.failure ?? one.error);
    const [detail] = failed?.failure ?? failed?.error ?? [];
    const [summary = '', text = ''] = [detail?.['@message'], detail?.['#text']];
    const message = text.includes(summary) ? text : `${summary}\n${text}`.trim();
    return failed && { name: failed['@name'] ?? '', message };
  } catch {
    return undefined;
  }
}
