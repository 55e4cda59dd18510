// Files of variables, such as `.env.local`.
import util = require('node:util');

/** Samples are not among them: nothing loads one, and their values are made up. */
export function isEnvFile(path: string): boolean {
  return /(?:^|\/)(?:\.env(?:rc)?(?:[.-][^/]+)?|[^/]+\.env|\.dev\.vars[^/]*)$/.test(path) && !notVariables.test(path);
}

const notVariables = /\.(?:example|sample|template|dist|[cm]?[jt]s|json|ya?ml)$/;

/** The file's text with the values of `wanted`, each in its place. A new variable gets a line at the end. */
export function withVariables(text: string, wanted: NodeJS.Dict<string>): string {
  const present = parseEnvFile(text);
  const lines = text.split('\n').map((line) => {
    const name = line.match(/^\s*(?:export\s+)?([\w.-]+)\s*=/)?.[1] ?? '';
    const [from, to] = [present[name], wanted[name]];
    return from && to ? line.replace(/=.*/, (rest) => rest.replace(from, () => to)) : line;
  });
  const added = Object.entries(wanted).filter(([name]) => !(name in present));
  return [...lines, ...added.map(([name, value]) => `${name}=${value}\n`)].join('\n');
}

export function parseEnvFile(text: string): NodeJS.Dict<string> {
  return util.parseEnv(text.replace(/^\uFEFF|\r/g, '')) as NodeJS.Dict<string>;
}
