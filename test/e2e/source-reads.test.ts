// A test that looks at a source file, and does not only run it, kills the mutants that it would kill in the plain source.
import { expect, test } from 'vitest';
import { makeProject, readReport, reportedVerdicts, sum, waylay } from '../support/index.js';

test('through fs, a raw import or grep', async () => {
  const names = ['read', 'imported', 'searched', 'run'];
  const project = makeProject(Object.fromEntries(names.map((name) => [`src/${name}/index.js`, sum(name)])), {
    'package.json': JSON.stringify({ type: 'module', scripts: { test: 'vitest run' } }),
    'a.test.js': `import { execSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import text from './src/imported/index.js?raw';
${names.map((name) => `import { ${name} } from './src/${name}/index.js';`).join('\n')}
test('runs them', () => void [${names.map((name) => `${name}()`)}]);
test('reads one', () => expect(readFileSync('src/read/index.js', 'utf8')).toContain('2 + 3'));
test('imports one', () => expect(text).toContain('2 + 3'));
test('searches one', () => void execSync('grep -rF "2 + 3" src/searched'));
`,
  });
  const { output } = await waylay(project, ['run', '--base', 'main', '--workers', '1']);
  expect(reportedVerdicts(readReport(project)), output).toEqual({
    'src/imported/index.js:1': 'killed',
    'src/read/index.js:1': 'killed',
    'src/run/index.js:1': 'survived',
    'src/searched/index.js:1': 'killed',
  });
});
