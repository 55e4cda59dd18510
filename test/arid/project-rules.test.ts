import { describe, expect, it } from 'vitest';
import { parseRules } from '../../src/arid/rule-files.js';
import { lastOutcome, withRule } from './planning.js';

describe('a pattern', () => {
  const files = { 'src/trail.ts': 'export const trail = { note(text) { db.insert(text); } };' };

  it.each<[object, string, string]>([
    [
      { call: './src/trail.ts#trail.note' },
      "import { trail as t } from './trail';\nt.note(a + 1);",
      'trail.note(a + 1);',
    ],
    [{ call: 'beacon#**' }, "import b from 'beacon';\nb().ping(a + 1);", 'beacon.ping(a + 1);'],
    [{ call: '~**.trail.*', except: '~**.erase' }, 'this.trail.note(a + 1);', 'this.trail.erase(a + 1);'],
    [{ property: 'hint' }, 'show({\n  hint: a + 1 });', 'show({\n  text: a + 1 });'],
    [{ variable: '*width', holds: 'constant' }, 'export const MAX_WIDTH = 2 * 4;', 'export const width = a * 4;'],
    [{ argument: 2, of: '~pad' }, 'pad(text,\n  a + 1);', 'pad(\n  a + 1, text);'],
    [{ guard: '~ctx.demo' }, 'export const real = !ctx.demo;', 'export const real = !ctx.demo && a > 1;'],
    [{ code: '$A.hits = $A.hits + $LITERAL' }, 'page.hits = page.hits + 2;', 'page.hits = site.hits + 2;'],
    [{ code: 'if ($_) $F($$$)', where: { $F: '~warm' } }, 'if (a > 1) { warm(a, b); }', 'if (a > 1) { cool(a, b); }'],
  ])('%j', async (pattern, example, nearMiss) => {
    expect(await lastOutcome(example, withRule({ pattern }, { files }))).toBe('mine');
    expect(await lastOutcome(nearMiss, withRule({ pattern }, { files }))).toBe('mutated');
  });

  it('is narrowed by paths and operators', async () => {
    const outcome = (keys: object) => lastOutcome('note(a + b);', withRule({ pattern: { call: '~note' }, ...keys }));
    expect(await outcome({ paths: 'src' })).toBe('mine');
    expect(await outcome({ paths: 'lib/**' })).toBe('mutated');
    expect(await outcome({ paths: '!src/sample.*' })).toBe('mutated');
    expect(await outcome({ operators: 'arithmetic' })).toBe('mutated');
  });
});

describe('disableRules', () => {
  const outcome = (id: string) => lastOutcome('console.error(a + 1);', { config: { disableRules: [id] } });

  it('takes a rule or a family', async () => {
    expect(await outcome('logging/console')).toBe('mutated');
    expect(await outcome('logging')).toBe('mutated');
    expect(await outcome('timing')).toBe('logging/console');
  });

  it.each(['loging/console', 'console'])('suggests what %s meant', async (id) => {
    await expect(outcome(id)).rejects.toMatchObject({ remedy: 'Did you mean "logging/console"?', exitStatus: 2 });
  });
});

describe('a damaged rule file', () => {
  const head = 'version: 1\nrules:\n  - id: mine\n    reason: Noise.\n';

  it.each([
    ['', '1: the file must hold "version" and "rules"'],
    ['rules: []', '1: "version" is missing'],
    ['version: 2\nlaws: []', '1: "version" is not valid: must be 1'],
    [head, '3: "pattern" is missing'],
    [`${head}    pattern: [`, '5: Flow sequence'],
    [`${head}    reason: Again.`, '5: Map keys must be unique'],
    [`${head}<<<<<<< HEAD\n`, '5: a merge conflict'],
    [`${head}    pattern:\n      except: a\n      cal: b`, '7: "cal" is not a key here'],
    [
      `${head}    pattern:\n      - call: a\n      - { call: a, guard: b }`,
      '7: "pattern" is not valid: needs exactly one of',
    ],
    [`${head}    pattern:\n      call: a.{b`, '6: "call" is not valid: the braces'],
    [`${head}    pattern:\n      code: a +`, '6: "code" is not valid: Unexpected token'],
    [`${head}    pattern:\n      code: $_`, '6: "code" is not valid: a placeholder alone'],
    [`${head}    pattern:\n      header: (`, '6: "header" is not valid: Invalid regular expression'],
    [`${head}    pattern: { call: a }\n    operators: sums`, '6: "operators" is not valid'],
  ])('%j is refused at line %s', (text, cause) => {
    expect(() => parseRules('mine.yaml', text)).toThrow(`mine.yaml:${cause}`);
  });

  it('may not reuse an id', async () => {
    await expect(lastOutcome('a();', withRule({ id: 'logging/console', pattern: { call: 'a' } }))).rejects.toThrow(
      '.waylay/suppressions/mine.yaml:1: the id "logging/console" is also used at suppressions/logging.yaml',
    );
  });

  it('is not one with a byte-order mark and CRLF', async () => {
    const text = `\uFEFF${head}    pattern:\n      call: ~note\n`.replaceAll('\n', '\r\n');
    expect(await lastOutcome('note(a + 1);', { files: { '.waylay/suppressions/Mine.YML': text } })).toBe('mine');
  });
});
