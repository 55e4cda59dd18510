// The little of the shell's grammar that it takes to read a test script and to write a command.

const token = /(?:"(?:\\.|[^"\\])*"|'[^']*'|\\.|\$\([^)]*\)|`[^`]*`|[^\s"'\\&|;])+|[&|;\n]+/g;

/** The simple commands of a script, each as its words. A word keeps its quotes, and redirections are left out. */
export function commandsIn(script: string): string[][] {
  const commands: string[][] = [[]];
  for (const word of script.match(token) ?? []) {
    if (/^[&|;\n]/.test(word)) commands.push([]);
    else commands.at(-1)?.push(word);
  }
  return commands.map((words) => {
    const redirection = words.findIndex((word) => /^\d?[<>]/.test(word));
    return redirection < 0 ? words : words.slice(0, redirection);
  });
}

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
    const name = word.replace(/=.*/s, '');
    return !bare.test(name) && !valued?.test(name) && !valued?.test(words[index - 1] ?? '');
  });
}
