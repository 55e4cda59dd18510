import { chmodSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, it } from 'vitest';
import { ensureWaylayFolder } from '../../src/project/store.js';
import { cli } from '../support/locations.js';
import { start } from '../support/processes.js';
import { createFolder } from './repository.js';

/** Makes the folder in a process of its own, after a shell command, and gives the error's message. */
async function faultAfter(command: string, dir: string): Promise<string> {
  const script = `const { ensureWaylayFolder } = await import(process.argv[1]);
    if (process.getuid() === 0) process.setuid(65534); // Root may write anywhere.
    try { ensureWaylayFolder({ dir: '.' }); } catch (error) { console.log(error.message); }`;
  const node = [process.execPath, '--input-type=module', '-e', script, join(dirname(cli), '../project/store.js')];
  return (await start(dir, 'sh', ['-c', `${command} && exec "$@"`, 'sh', ...node]).finished).output;
}

it('says that a project is read-only, with or without an earlier run in it', async () => {
  const { dir } = createFolder();
  expect(await faultAfter('chmod 555 .', dir)).toMatch(/^\.waylay\/ cannot be written: it is read-only/);
  chmodSync(dir, 0o755);
  mkdirSync(join(dir, '.waylay/out'), { recursive: true });
  expect(await faultAfter('chmod 777 .waylay && chmod 555 .waylay/out', dir)).toMatch(/^\.waylay\/out .* read-only/);
});

it('leaves no .gitignore where there is no room to fill it', async () => {
  const { dir } = createFolder();
  expect(await faultAfter('chmod 777 . && ulimit -f 0', dir)).toMatch(/^\.waylay\/\.gitignore cannot be written/);
  expect(readdirSync(join(dir, '.waylay'))).toEqual(['cache', 'out']);
});

it("fills an empty .gitignore, and keeps the user's own", () => {
  const after = (text: string) => {
    const folder = createFolder({ '.waylay/.gitignore': text });
    ensureWaylayFolder(folder);
    return readFileSync(join(folder.dir, '.waylay/.gitignore'), 'utf8');
  };
  expect([after(''), after('*\n')]).toEqual([expect.stringContaining('/out/'), '*\n']);
});
