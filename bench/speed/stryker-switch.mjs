// StrykerJS names its mutant in an environment variable, which no browser sees. This writes it into the files instead.
import { readFileSync, writeFileSync } from 'node:fs';

const active = JSON.stringify(process.env.__STRYKER_ACTIVE_MUTANT__);
const header = /(?:ns\.activeMutant = \S+; )?(?=if \(ns\.activeMutant === undefined)/;

for (const file of process.argv.slice(2)) {
  const text = readFileSync(file, 'utf8');
  if (text.includes('stryNS_') && !header.test(text)) throw new Error(`${file} has a header of an unknown form.`);
  writeFileSync(file, text.replace(header, `ns.activeMutant = ${active}; `));
}
