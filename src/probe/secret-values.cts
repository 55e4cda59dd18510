// Says which values of variables, or which parts of them, are secrets.

const secretName =
  /secret|token|passw|passphrase|._pwd$|(?:^|_)(?:pass|sk|pin)(?:_|$)|key(?:_|$)|credential|private|auth(?!or(?!i))|salt|dsn|cookie|signature|webhook/i;
/** These say where a secret is or how it is used, as in `TOKEN_TTL` and `KEY_FILE`. */
const aboutASecret =
  /_(?:ttl|timeout|expir\w+|age|ms|seconds|length|rounds|port|host|domain|name|file|path|dir|sock)$/i;
/** Set by tools, and made of hashes and ids that are no secret. */
const toolVariable =
  /^(?:npm_(?!config_.*(?:auth|password))|WAYLAY_|NODE_OPTIONS$|(?:OLD)?PWD$)|(?:^|_)(?:SHA|COMMIT|REF|BRANCH)(?:_|$)/;
/** Too well known to keep, and too common as words to blank. */
const placeholder = /^(?:password|postgres|secret|changeme|example|testing|development|production|enabled|disabled)$/i;

export const shortestSecret = 6;

function looksRandom(text: string): boolean {
  return (text.match(/[A-Za-z\d]{12,}/g) ?? []).some((run) => /\d/.test(run) && /[A-Za-z]/.test(run));
}

/** The host and the port stay, since a failure to reach them is read from its message. */
function secretsOfAddress(address: string, named: boolean): string[] {
  const [, user = '', password, path = '', query = ''] =
    address.match(/:\/\/(?:([^:/]*)(?::([^/]*|[^@]*))?@)?[^/?]*([^?#]*)\??([^#]*)/) ?? [];
  const parameters = [...new URLSearchParams(query)].filter(
    ([name, value]) => secretName.test(name) || /^(?:sig|code)$/.test(name) || looksRandom(value),
  );
  const isOpaque = (segment: string): boolean =>
    looksRandom(segment) || (named && segment.length >= 8 && /[A-Z\d]/.test(segment));
  return [
    password ?? (named || looksRandom(user) ? user : ''),
    ...path.split('/').filter(isOpaque),
    ...parameters.map(([, value]) => value),
  ];
}

function secretsOf(name: string, value: string, inFile: boolean): string[] {
  const named = secretName.test(name) && !aboutASecret.test(name);
  if (/^[\w+.:-]+:\/\/\S*$/.test(value)) return secretsOfAddress(value, named);
  if (named || value.includes('PRIVATE KEY-----')) return [value];
  const password = value.match(/(?:^|[;\s])(?:password|pwd|accountkey)=([^;\s]+)/i)?.[1];
  if (password) return [password];
  if (!/^[\w+=][\w+=./:-]{15,}$/.test(value)) return [];
  // In a file of settings, a long unbroken value is taken for a secret whatever its name.
  return looksRandom(value) || (inFile && /^[\w+=-]+$/.test(value)) ? [value] : [];
}

export function secretsIn(variables: NodeJS.Dict<string>, inFile = false): string[] {
  return Object.entries(variables)
    .flatMap(([name, value = '']) => (toolVariable.test(name) ? [] : secretsOf(name, value, inFile)))
    .filter((secret) => secret.length >= shortestSecret && !placeholder.test(secret));
}
