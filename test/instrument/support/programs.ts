// Generates small programs, dense with side effects, coercions, optional chains and omitted semicolons.
import fc from 'fast-check';

const PRELUDE = `let a = 1, b = 0, s = ' x', none = null
const n = { valueOf() { log('valueOf'); return 2 } }
const o = { k: 3, z: 0, next: { k: 1 }, xs: [3, 1, 2], get g() { return log(a++) }, m(v) { return log([this === o, v]) } }
`;

const pick = (words: string) => fc.constantFrom(...words.split(' '));

/** Each `#` of the pattern takes the next part. */
function shape(pattern: string, ...parts: fc.Arbitrary<string>[]): fc.Arbitrary<string> {
  return fc.tuple(...parts).map((texts) => texts.reduce((text, part) => text.replace('#', () => part), pattern));
}

const atom = pick('a b s none n 0 1 2 true false null "q" o.k o.z o.g none?.k o.next?.k none?.k.j o.xs.length none.k');
const gap = fc.constantFrom(' ', ' ', '\n', ' // note\n', ' /* note */ ');
const deep = { maxDepth: 3, depthSize: 'medium' } as const;

const { statement } = fc.letrec<{ expression: string; statement: string }>((tie) => {
  const [e, st] = [tie('expression'), tie('statement')];
  const operand = fc.oneof(atom, atom, shape('(#)', e), shape('log(#)', e));
  const operator = pick('+ - * / % < <= > >= === !== == && && || ||');
  return {
    expression: fc.oneof(
      deep,
      atom,
      { arbitrary: shape('# ###', operand, operator, gap, operand), weight: 4 },
      { arbitrary: shape('# # # # #', operand, operator, operand, operator, operand), weight: 3 },
      shape('##', pick('! - typeof\t'), operand),
      shape('# ?? #', operand, operand),
      shape('# ?## : #', operand, gap, e, e),
      shape('# # #', pick('a b o.k o.z'), pick('= += -= *= ||= ??='), e),
      pick('a++ --b o.k++ delete\to?.z'),
      shape('#.m(#)', pick('o none? o?'), e),
      shape('Math.#(#, #)', pick('min max'), e, e),
      shape('[#,##]', e, gap, e),
      shape('({ p: #,#q: #, a })', e, gap, e),
      shape('`x\n${#}`', e),
      shape('String.raw`x\\t\n${#}`', e),
      shape('o.xs.filter(x => x > #).slice(1).length', operand),
      shape('(() => {\n#\nreturn #\n})()', st, e),
    ),
    statement: fc.oneof(
      deep,
      shape('log(#)#', e, fc.constantFrom('', ';')),
      shape('b = #', e),
      shape('if (#) #', e, st),
      shape('if (#) {\n#\n} else #', e, st, st),
      shape('{\nconst f = () => #\nlog([f.name, f()])\n}', e),
      shape('outer: for (const x of o.xs) {\nif (#) continue outer\n#\n}', e, st),
      shape('switch (#) {\ncase 1:\n#\ndefault:\n#\n}', e, st, st),
    ),
  };
});

/** Ends by logging every variable, so that any change of state shows. */
export const program: fc.Arbitrary<string> = fc
  .array(shape('try {\n#\n#\n} catch (error) { log(error.name) }', statement, statement), {
    minLength: 1,
    maxLength: 2,
  })
  .map((statements) => `${PRELUDE}${statements.join('\n')}\nlog([a, b, o.k, o.z])\n`);

export const PRELUDE_LENGTH = PRELUDE.length;
