// A journey's text and a difference, and the assertions that are written for them.
import { withAdded } from '../../src/suggest/writing/added-lines.js';
import { assertionsFor } from '../../src/suggest/writing/assertions.js';
import { JourneyFile } from '../../src/suggest/writing/journey-file.js';

/** The difference shows after each line of `source` that ends in `// here`. */
export function assertionsOf(source, difference, { runner = 'vitest', helpers = [], path = 'a.test.ts' } = {}) {
  const lines = source.split(/\r?\n/).flatMap((line, index) => (line.endsWith('// here') ? index + 1 : []));
  const whole = { journey: 'j', step: { title: '' }, lines, where: 'response', subject: 'POST /a', ...difference };
  return assertionsFor(whole, new JourneyFile(path, source, () => helpers), { line: 0, runner });
}

/** The code of each, or else the reason. */
export function codesOf(...args) {
  const found = assertionsOf(...args);
  return typeof found === 'string' ? [found] : found.map(({ added }) => added.at(-1).text.trim());
}

/** With the best one written in. */
export const edited = (source, ...args) => withAdded(source, assertionsOf(source, ...args)[0].added);

export const journey = (body, head = '') => `${head}\ntest('a', async (t) => {\n  ${body}\n});\n`;
export const total = { path: ['body', 'items', '0', 'sum'], without: '5', with: '6' };
