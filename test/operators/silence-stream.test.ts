// The silenced stream is tried on RxJS itself, and on its types.
import { symlinkSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { BehaviorSubject, defer, map, of, ReplaySubject, startWith } from 'rxjs';
import { expect, it } from 'vitest';
import { planChange } from '../../src/plan/plan.js';
import { configSchema } from '../../src/project/config-schema.js';
import { scratchFolder, writeFiles } from '../support/index.js';
import { mutantsOf } from './mutate.js';

const silenced = (source: string, path: string) =>
  mutantsOf(source, path).find(({ operator }) => operator === 'silence-stream')?.replacement;

it.each([
  ['an observable', () => of(1)],
  ['a subject with a value', () => new BehaviorSubject(1)],
  ['a subject with none', () => new ReplaySubject()],
])('%s gives nothing, and is not subscribed to', (_, make) => {
  const code = 'source.pipe(map(String), startWith(0))';
  const eventsOf = (expression?: string) => {
    const events: unknown[] = [];
    const watched = defer(() => {
      events.push('subscribed');
      return make();
    });
    const build = new Function('source', 'map', 'startWith', `return ${expression}`);
    const note = (event: unknown) => events.push(event);
    for (const source of [make(), watched]) build(source, map, startWith).subscribe({ next: note, error: note });
    return events;
  };
  expect(eventsOf(code)).toContain('subscribed');
  expect(eventsOf(silenced(`import 'rxjs'; use(${code});`, 'app.js'))).toEqual([]);
});

it('keeps the type of the stream', async () => {
  const dir = scratchFolder('stream');
  writeFiles(dir, {
    'tsconfig.json': JSON.stringify({ compilerOptions: { strict: true, module: 'preserve', types: [] } }),
    'node_modules/.keep': '',
    'hives.ts': [
      "import { map, type Observable } from 'rxjs';",
      'export function names(hives$: Observable<{ name: string }>): Observable<string> {',
      '  return hives$.pipe(',
      '    map((hive) => hive.name),',
      '  );',
      '}',
    ].join('\n'),
  });
  symlinkSync(resolve('node_modules/rxjs'), join(dir, 'node_modules/rxjs'), 'junction');
  const project = { dir, repository: dir, config: configSchema.parse({}) };
  const { files } = await planChange(project, { files: [{ path: 'hives.ts', lines: [3] }], skipped: [] });
  expect(files[0]?.mutants.map(({ operator }) => operator)).toEqual(['silence-stream']);
});
