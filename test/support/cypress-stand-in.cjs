// Stands in for `cypress run`, whose binary no registry has. It keeps to the flags, messages and exit statuses of Cypress's
// docs. A spec's second line holds a text that the page at `baseUrl` must show, in a Chromium that nothing drives.
const { spawnSync } = require('node:child_process');
const { readFileSync, writeFileSync } = require('node:fs');
const { relative, resolve } = require('node:path');
const { parseArgs } = require('node:util');

const text = { type: 'string' };
// Any other flag, such as `--record`, is an error.
const options = { browser: text, spec: text, reporter: text, 'reporter-options': text };
const { values } = parseArgs({ args: process.argv.slice(3), options });
const { baseUrl } = require(resolve('cypress.config.js')).e2e;

function runSpec() {
  const [, wanted] = readFileSync(values.spec, 'utf8').split('\n')[1].split("'");
  const flags = [
    '--headless',
    '--no-sandbox',
    '--disable-gpu',
    '--disable-background-networking',
    '--disable-component-update',
  ];
  const { stdout } = spawnSync(process.env.CHROMIUM_PATH, [...flags, '--dump-dom', baseUrl]);
  if (stdout.includes(wanted)) return 0;
  const frame = `    at Context.eval (webpack:///./${relative('.', values.spec)}:2:3)`;
  const failure = `<failure message="Expected to find content">Expected to find content\n${frame}</failure>`;
  writeFileSync(
    values['reporter-options'].replace('mochaFile=', ''),
    `<testsuite><testcase name="shows">${failure}</testcase></testsuite>`,
  );
  return 1;
}

fetch(baseUrl).then(
  () => process.exit(runSpec()),
  () => {
    console.log(`Cypress could not verify that this server is running:\n\n  > ${baseUrl}\n`);
    process.exit(1);
  },
);
