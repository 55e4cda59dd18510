// A route or a form loses what protects it, and not what it needs to load.
import { expect, it } from 'vitest';
import { mutatedLines, planned } from './planned.js';

it.each([
  ["{ path: 'a', component: A, canActivate: [signedIn] },", "{ path: 'a', component: A, canActivate: [] },"],
  ["{ path: '/a', element: <A />, loader: requireUser },", "{ path: '/a', element: <A /> },"],
  ["{ path: '/a', element: <RequireAuth><A /></RequireAuth> },", "{ path: '/a', element: <><A /></> },"],
  ["{ component: A,\npath: '/a/:id' },", "path: '/elsewhere/a/:id' },"],
  ["fb.group({ name: ['', Validators.required] }),", "fb.group({ name: [''] }),"],
  ['new FormControl(0, Validators.min(18)),', 'new FormControl(0),'],
])('%s', async (code, broken) => {
  expect(mutatedLines(await planned(`export const all = [\n${code}\n];`, {}, 'app.jsx')).at(-1)).toBe(broken);
});

it.each([['<Can I="edit">{(allowed) => <A on={allowed} />}</Can>'], ['<Canvas><A /></Canvas>'], ['<Can I="edit" />']])(
  'takes no wrapper off in %s',
  async (code) => {
    const { mutants } = await planned(`export const view = () => ${code};`, { perLine: 'all' }, 'app.jsx');
    expect(mutants.map(({ operator }) => operator)).not.toContain('drop-middleware');
  },
);
