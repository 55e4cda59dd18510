// Writes words for a shell command, and takes flags out of a list of them.

/** One word that the shell will leave as it is. */
export function quote(text: string): string {
  return /^[\w./:=@,+-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}

export interface Flags {
  /** Flags that stand alone, or carry their value after `=`. */
  readonly bare: RegExp;
  /** Flags whose value may be the next word. */
  readonly valued?: RegExp;
}

export function withoutFlags(words: readonly string[], { bare, valued }: Flags): string[] {
  return words.filter((word, index) => {
    const name = word.replace(/^'|=.*/gs, '');
    return !bare.test(name) && !valued?.test(name) && !valued?.test(words[index - 1] ?? '');
  });
}
