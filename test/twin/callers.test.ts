// The probes ask who is calling, also from inside another library's handling of a stack.
import { expect, test } from 'vitest';
import { repository, scratchFolder, shell, writeFiles } from '../support/index.js';

test('the calling file is found while a stack is being prepared, as a source map reader does', async () => {
  const folder = scratchFolder('a (b) c');
  writeFiles(folder, {
    'main.cjs': `const { callingFiles } = require(${JSON.stringify(`${repository}dist/src/probe/callers.cjs`)});
      Error.prepareStackTrace = function mapStack() { return callingFiles()[0]; };
      console.log(JSON.stringify([callingFiles()[0], new Error().stack]));`,
  });
  expect(JSON.parse((await shell(folder, 'node main.cjs')).output)).toEqual([
    `${folder}/main.cjs`,
    `${folder}/main.cjs`,
  ]);
});
