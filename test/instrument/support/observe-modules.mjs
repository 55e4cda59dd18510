// Loads each module afresh and prints what its `observe()` gives. Reads `{ file, on }[]` from standard input.
import { readFileSync } from 'node:fs';
import { createRequire, syncBuiltinESMExports } from 'node:module';
import { pathToFileURL } from 'node:url';
import vm from 'node:vm';

const require = createRequire(import.meta.url);
const results = [];
const { runInNewContext } = vm;
// A mutant is on in every realm, so one that the module makes gets the probe too.
vm.runInNewContext = (code) => runInNewContext(code, { __waylay: Reflect.get(globalThis, '__waylay') });
syncBuiltinESMExports();
process.on('unhandledRejection', () => {});

for (const [index, { file, on }] of JSON.parse(readFileSync(0, 'utf8')).entries()) {
  const [hits, differed] = [new Set(), new Set()];
  const probe = Object.assign((/** @type {number} */ site) => hits.add(site) && site === on, {
    differs: (/** @type {number} */ site) => void differed.add(site),
  });
  Object.assign(globalThis, { __waylay: on === undefined ? undefined : probe });
  delete require.cache[file];
  let outcome;
  try {
    const { observe } = file.endsWith('.cjs') ? require(file) : await import(`${pathToFileURL(file)}?${index}`);
    outcome = JSON.stringify(await runInNewContext('observe()', { observe }, { timeout: 500 }));
  } catch (error) {
    outcome = `threw ${/** @type {Error | undefined} */ (error)?.name}`;
  }
  results.push({ outcome, hits: [...hits], differed: [...differed] });
}
process.stdout.write(JSON.stringify(results));
