// The lines near a learned rule's match that keep their mutants.
import { expect, it } from 'vitest';
import { module, reviewing } from './reviewing.js';

/** The lines of `code` that two marks on `toast` take every mutant from. */
async function silenced(...code: string[]): Promise<string[]> {
  const project = reviewing({ 'a.js': module("import { toast } from 'kit';", 'toast(a);', 'toast(b);', ...code) });
  await project.dismiss('a.js:2', 'a.js:3');
  await project.learn();
  const taken = await project.takenBy('learned');
  return code.filter((_, index) => taken.includes(`a.js:${index + 4}`));
}

it('keeps a handler that holds only the match and logging, unless they share a line', async () => {
  const short = 'error: () => toast(ctx),';
  const code = ['a.subscribe({', 'next: () => {', 'console.warn(a);', 'toast(a + b);', '},', short, '});'];
  expect(await silenced(...code)).toEqual(['toast(a + b);', short]);
});

it('takes the calls of a function that holds only the match', async () => {
  const code = ['function tell(text) {', 'toast(text);', '}', 'tell(a + b);'];
  expect(await silenced(...code)).toEqual(['toast(text);', 'tell(a + b);']);
});

it('keeps the work in a callback among the options, or in a short first one', async () => {
  const code = [
    'toast({',
    'count: a + b,',
    'onUndo: () => {',
    'ctx.undo(a);',
    '},',
    '});',
    'toast(() => ctx.save(a));',
  ];
  expect(await silenced(...code)).toEqual(['count: a + b,']);
});
