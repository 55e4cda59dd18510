// Files of variables, such as `.env.local`.
import util = require('node:util');

/** Samples are not among them: nothing loads one, and their values are made up. */
export function isEnvFile(path: string): boolean {
  return /(?:^|\/)(?:\.env(?:rc)?(?:[.-][^/]+)?|[^/]+\.env|\.dev\.vars[^/]*)$/.test(path) && !notVariables.test(path);
}

const notVariables = /\.(?:example|sample|template|dist|[cm]?[jt]s|json|ya?ml)$/;

export function parseEnvFile(text: string): NodeJS.Dict<string> {
  return util.parseEnv(text.replace(/^\uFEFF|\r/g, '')) as NodeJS.Dict<string>;
}
