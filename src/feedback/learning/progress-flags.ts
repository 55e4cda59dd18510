// Flags that say that work is under way, such as `isLoading`. Marks on a flag's declaration, on its setter and on the
// attribute that shows it all count together.
import type { Pattern } from '../../arid/rule.js';
import type { Trait } from '../../marks/trait.js';

const words = `loading saving submitting sending creating updating deleting fetching searching refreshing importing
  exporting generating processing busy spinner`.split(/\s+/);
const anyWord = `{${words.join(',')}}`;

/** The flags that a line of code may be about. Marks on two of the words teach them all. */
export function traitsOfFlags(line: string): Trait[] {
  return words
    .filter((word) => line.toLowerCase().includes(word))
    .flatMap((word): Trait[] => [
      { kind: 'flag', name: word },
      { kind: 'flag', name: anyWord, via: word },
    ]);
}

const writes = ['$A = VALUE', '$A(VALUE)', 'let $A = VALUE', 'let $A = $_(VALUE)', 'let [$A, $_] = $_(VALUE)'];

/** A longer name, such as `processingFee`, is taken for a flag only where it is given `true` or `false`. */
export function patternsOfFlag(word: string): Pattern[] {
  const names = [word, `is${word}*`];
  const where = { $A: [`~**${word}*{,.value,.set,.next}`] };
  return [
    // A property such as `processing` may be a count or a list, so a bare word needs marks of its own.
    { property: word === anyWord ? names.slice(1) : names },
    { attribute: names },
    ...writes.flatMap((write) => ['true', 'false'].map((value) => ({ code: write.replace('VALUE', value), where }))),
  ];
}
