// Matches names, such as `pino#().child().info`, against the patterns that rules write for them.

const compiledNames = new WeakMap<readonly string[], RegExp>();

const wildcards: Record<string, string> = {
  '**.': '(?:.*[.#])??',
  '**': '.*',
  '*': '[^.#()]*',
  '{': '(?:',
  '}': ')',
  ',': '|',
};

/** `*` stays within one step of a name, `**` crosses steps, and `{a,b}` is either. Letter case does not count. */
export function compileNames(patterns: readonly string[]): RegExp {
  const sources = patterns.map((pattern) => {
    if (pattern.split('{').length !== pattern.split('}').length)
      throw new Error(`the braces of ${pattern} do not pair up`);
    if (pattern.split('**').length > 5) throw new Error(`${pattern} has more than four "**"`);
    return pattern.replace(/\s+/g, '').replace(/\*\*\.?|\W/g, (token) => wildcards[token] ?? `\\${token}`);
  });
  return new RegExp(`^(?:${sources.join('|')})$`, 'i');
}

export function matchesAny(patterns: readonly string[] | undefined, names: readonly string[]): boolean {
  if (!patterns) return false;
  const regex = compiledNames.get(patterns) ?? compileNames(patterns);
  compiledNames.set(patterns, regex);
  return names.some((name) => regex.test(name));
}

/** `REQUEST_TIMEOUT_MS`, `requestTimeoutMs` and `request-timeout-ms` are one word. */
export function spelling(word: string): string {
  return word.replace(/[-_$]/g, '') || word;
}

/** The name one step on. A name that starts with `~` is only how the code spells the value. */
export function extendName(name: string, key: string): string {
  if (name.startsWith('~')) return `${name}.${spelling(key)}`;
  if (/^(window|globalThis|self|global)$/.test(name)) return key;
  if (name.endsWith('#')) return key === 'default' ? name : name + key;
  return `${name}.${key}`;
}

const regexes = new Map<string, RegExp>();

export function compiled(source: string, flags = ''): RegExp {
  const regex = regexes.get(flags + source) ?? new RegExp(source, flags);
  regexes.set(flags + source, regex);
  return regex;
}
