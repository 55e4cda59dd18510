// Follows docs/tutorial.md block by block, as a reader would.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { marked } from 'marked';
import { expect, test } from 'vitest';
import { cli, repository, scratchFolder, shell, writeFiles } from '../support/index.js';

test('the tutorial finds its survivor, and its fix kills it', async () => {
  const project = scratchFolder('tutorial');
  const blocks = marked
    .lexer(readFileSync(join(repository, 'docs/tutorial.md'), 'utf8'))
    .filter(({ type }) => type === 'code');
  const env = { GIT_AUTHOR_NAME: 'reader', GIT_COMMITTER_NAME: 'reader', EMAIL: 'reader@example.test' };
  let printed = '';
  for (const { lang, text } of blocks) {
    const [kind, file] = lang.split(' ');
    if (kind === 'text') for (const line of text.split('\n')) expect(printed).toContain(line);
    else if (kind === 'diff') {
      const [kept, added] = text.split('\n').map((line) => line.slice(1));
      writeFiles(project, { [file]: readFileSync(join(project, file), 'utf8').replace(kept, `${kept}\n${added}`) });
    } else if (file) writeFiles(project, { [file]: `${text}\n` });
    else if (!text.startsWith('npm install')) {
      const { status, output } = await shell(project, text.replace('npx waylay', `node "${cli}"`), { env });
      expect(status, output).toBe(0);
      printed = output;
    }
  }
  expect(printed).toContain('1 killed');
});
