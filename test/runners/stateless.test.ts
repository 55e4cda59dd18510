// Which files of tests leave nothing in a Playwright worker, so that it may serve the next twin.
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readScript } from '../../src/audit/reading/script.js';
import { isStateless } from '../../src/runners/playwright/stateless.js';
import { fixtureFolder, scratchFolder, writeFiles } from '../support/index.js';

function statelessWith(code, helper = '', edit = (source) => source) {
  const folder = scratchFolder('stateless');
  writeFiles(folder, {
    'a.spec.ts': edit(`import { expect, test } from '@playwright/test';\n${code}`),
    'helper.ts': helper,
    'data.json': '{}',
  });
  return isStateless(join(folder, 'a.spec.ts'));
}

function forAudit(source) {
  let site = 0;
  return readScript('a.spec.ts', source, () => site++).switched?.code ?? source;
}

const serial = (body) => `test.describe('g', () => { test.describe.configure({ mode: 'serial' }); let id; ${body} });`;
const journey = (body) => `test('a', async ({ page, request }) => { ${body} });`;

test.each([
  ['variables and lists of its own', journey('let n = 0; n++; const seen = []; seen.push(n); seen[0] = 1;')],
  ['a table of cases', `const rows = [1, 2]; rows.forEach((row) => { ${journey('expect(row).toBe(1);')} });`],
  ['a variable that a hook fills', `let id; test.beforeEach(() => { id = 1; }); ${journey('expect(id).toBe(1);')}`],
  [
    'a variable that a serial group fills first',
    serial(journey('expect(1).toBe(1); id = 1;') + journey('expect(id).toBe(1);')),
  ],
  ['a request that deletes', journey("await request.delete('/a'); await page.getByRole('textbox').clear();")],
  ['a path', `import { join } from 'node:path'; const file = join('a', 'b'); ${journey('')}`],
  [
    'a page object',
    `import { Shop } from './helper'; ${journey('new Shop(page);')}`,
    'export class Shop { constructor(page) { this.page = page; } }',
  ],
])('%s: stateless, in an audit too', (_, code, helper) => {
  expect(statelessWith(code, helper)).toBe(true);
  expect(statelessWith(code, helper, forAudit)).toBe(true);
});

test.each([
  ['a variable of the module', `let kept; ${journey('kept ??= 1;')}`],
  ['a variable of a group', `test.describe('g', () => { let id; ${journey('id = 1;')} });`],
  ['a variable that is read before it is filled', serial(journey('expect(id); id = 1;'))],
  ['a variable that is filled from itself', serial(journey('id = [id];'))],
  ['a variable that is filled on one branch', serial(journey('if (page) id = 1;') + journey('expect(id);'))],
  ['a variable that a skipped journey fills', serial(journey('test.skip(!page); id = 1;') + journey('expect(id);'))],
  ['a variable that a function reads', serial(`${journey('read(); id = 1;')} function read() { return id; }`)],
  [
    'a variable that an earlier hook reads',
    `let id; test.beforeEach(() => { id = 1; }); test.beforeAll(() => expect(id));`,
  ],
  [
    'a variable that an inner group fills',
    `let id; test.describe('g', () => { test.beforeEach(() => { id = 1; }); }); ${journey('expect(id);')}`,
  ],
  ['an exported variable', `export let id; test.beforeEach(() => { id = 1; });`],
  ['a variable set by destructuring', `let id; ${journey('({ id } = await request.get("/"));')}`],
  ['a field of a constant', `const state = {}; ${journey('state.id = 1;')}`],
  ['a field set through another name', `const state = {}; ${journey('const own = state; own.id = 1;')}`],
  ['a list', `const seen = []; ${journey('seen.push(1);')}`],
  [
    'an argument that a function changes',
    `const state = {}; const keep = (into) => Object.assign(into, { a: 1 }); ${journey('keep(state);')}`,
  ],
  ['a map', `const seen = new Map(); ${journey('seen.set(1, 2);')}`],
  ['a global', journey('globalThis.token = 1;')],
  ['the environment', journey("process.env.TOKEN = 'a';")],
  [
    'a closure made at load',
    `const counter = () => { let n = 0; return () => n++; }; const next = counter(); ${journey('next();')}`,
  ],
  [
    'a closure made by a method',
    `const make = { counter() { let n = 0; return () => n++; } }; const next = make.counter(); ${journey('next();')}`,
  ],
  [
    'a function that is called at once',
    `const next = (() => { let n = 0; return () => n++; })(); ${journey('next();')}`,
  ],
  ['a group declared by name', `function group() { let id; ${journey('id = 1;')} } test.describe('g', group);`],
  [
    'an object made at load',
    `class Api { login() { this.token = 1; } } const api = new Api(); ${journey('api.login();')}`,
  ],
  ['a static field', `class Api { static login() { this.token = 1; } } ${journey('Api.login();')}`],
  [
    'a helper',
    `import { once } from './helper.js'; ${journey('once();')}`,
    'let done; export const once = () => { done = true; };',
  ],
  [
    'a helper that is required late',
    journey("require('./helper');"),
    'let done; exports.once = () => { done = true; };',
  ],
  ['a package', `import { faker } from '@faker-js/faker'; ${journey('')}`],
  [
    'a file read at load',
    `import { readFileSync } from 'node:fs'; const token = readFileSync('token'); ${journey('')}`,
  ],
  ['imported JSON', `import data from './data.json'; ${journey('')}`],
  ['the clipboard', journey("await page.keyboard.press('Control+V');")],
  ['a syntax error', '}'],
])('%s: may keep state', (_, code, helper) => {
  expect(statelessWith(code, helper)).toBe(false);
});

test("none of the shop's files keeps state", () => {
  const names = ['api.spec', 'browsing.spec', 'cart.spec', 'orders.spec', 'sign-in.setup'];
  expect(names.filter((name) => !isStateless(join(fixtureFolder('shop'), 'e2e', `${name}.ts`)))).toEqual([]);
});
