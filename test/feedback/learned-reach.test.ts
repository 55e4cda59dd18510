// Which marks count together, and how far the rules that they teach reach.
import { describe, expect, it } from 'vitest';
import { module, reviewing } from './reviewing.js';

const head = "import { toast, form, useState } from 'kit';";

/** The lines without a mark on which learned rules leave no mutant. `// no` dismisses a line, and `// yes` values it. */
async function silenced(...code: string[]): Promise<string[]> {
  const project = reviewing({ 'a.jsx': module(head, ...code) });
  const placeOf = (line: string) => `a.jsx:${code.indexOf(line) + 2}`;
  await project.dismiss(...code.filter((line) => line.endsWith('// no')).map(placeOf));
  await project.value(...code.filter((line) => line.endsWith('// yes')).map(placeOf));
  await project.learn();
  const taken = await project.takenBy('learned');
  return code.filter((line) => !line.includes('//') && taken.includes(placeOf(line)));
}

const twoToasts = ['toast.error(a); // no', 'toast.error(b); // no'];

describe('the code round a match', () => {
  it('keeps the condition that chooses it, and the value that it is given', async () => {
    const code = ['if (a > b) {', 'const gap = a - b;', 'toast.error(gap);', '}'];
    expect(await silenced(...twoToasts, ...code)).toEqual(['toast.error(gap);']);
  });

  it('does not cost the rule its place when a reviewer values it', async () => {
    const code = ['if (a > b) { // yes', 'toast.error(ctx);', '}'];
    expect(await silenced(...twoToasts, ...code)).toEqual(['toast.error(ctx);']);
  });

  it('goes with it once two such lines are marked, and not one', async () => {
    const chosen = (condition: string, mark = '') => [`if (${condition}) {${mark}`, 'toast.error(ctx);', '}'];
    const code = [...twoToasts, ...chosen('a > b', ' // no'), ...chosen('b === 2')];
    expect(await silenced(...code)).not.toContain('if (b === 2) {');
    expect(await silenced(...code, ...chosen('ctx.late', ' // no'))).toContain('if (b === 2) {');
  });
});

describe('marks on calls', () => {
  it('count together when they fall on a call, on its argument and on another method', async () => {
    const code = ['toast.error( // no', 'a + b, // no', ');', 'toast.info(a); // no', 'toast.warn(b);'];
    expect(await silenced(...code)).toEqual(['toast.warn(b);']);
  });

  it('teach a function that is handed over by name, and not the calls round it', async () => {
    const submit = (mark = '') => ['form.onSubmit(() => ctx.save(a)', `.catch(toast.error));${mark}`];
    const code = [...submit(' // no'), ...submit('  // no'), 'toast.error(b);', 'form.onSubmit(() => ctx.pay(b));'];
    expect(await silenced(...code)).toEqual(['toast.error(b);']);
  });

  it('teach the methods of a receiver whose result is used only once such a call is marked', async () => {
    const code = ['toast.error(a); // no', 'toast.info(b); // no', 'toast.warn(b);', 'return toast.ask(a);'];
    expect(await silenced(...code)).toEqual(['toast.warn(b);']);
    expect(await silenced('const id = toast.spin(b); // no', ...code)).toContain('return toast.ask(a);');
  });

  it.each([
    ['focus', ['ctx.form.email.focus();']],
    ['push', []],
  ])('teach the method %s of any receiver, unless it stores', async (method, expected) => {
    const marked = ['a', 'b.current', 'ctx.find(a)'].map((receiver) => `${receiver}.${method}(); // no`);
    expect(await silenced(...marked, `ctx.form.email.${method}();`)).toEqual(expected);
  });
});

describe('flags that say that work is under way', () => {
  const loading = ['const [isLoading, setIsLoading] = useState(false); // no', 'setIsLoading(true); // no'];
  const saving = 'ctx.isSaving = true;';

  it('are learned however they are declared, set and shown', async () => {
    const same = ['ctx.loadingRows.set(false);', 'b.loading.value = true;', 'a.loading = true;'];
    const others = [saving, 'ctx.loadingDock = 4;', 'ctx.paid = true;'];
    expect(await silenced(...loading, ...same, ...others)).toEqual(same);
  });

  it('are all learned from two of their words', async () => {
    const code = ['a.deleting = false; // no', saving, 'b.processingFee = a + 1;', 'b.isEditing = true;'];
    expect(await silenced(...loading, ...code)).toEqual([saving]);
  });
});
