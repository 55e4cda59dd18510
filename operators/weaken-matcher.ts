// expect(total).toBe(12) → expect(total).toBeDefined()
import * as t from '@babel/types';
import { assertionStyle, callbackOf, type Style } from '../src/syntax/code/assertions.js';
import { linksOf } from '../src/syntax/code/journeys.js';
import { rangeOf } from '../src/syntax/code/lines.js';
import { isMember, isNullish, isText, nameOf } from '../src/syntax/code/syntax.js';
import { type Call, type Operator, type Range, retext } from '../src/syntax/operator.js';

/** Each passes wherever the matchers before it do. */
const WEAKER: readonly [matchers: RegExp, weaker: string][] = [
  [/^toHave(URL|Title)$/, '$&(/^/)'],
  [/^toHaveCount$/, 'not.toHaveCount(0)'],
  [/^toHaveBeenCalled(With|Times)$/, 'toHaveBeenCalled()'],
  [/^toThrow(Error)?$/, 'toThrow()'],
  [
    /^to(HaveText|ContainText|HaveValue|HaveAttribute|HaveClass|HaveCSS|Be(Visible|Checked|Enabled|Disabled))$/,
    'toBeAttached()',
  ],
  [
    /^to(Be|(Strict)?Equal|Match(Object)?|Contain(Equal)?|HaveLength|HaveProperty|Be(CloseTo|Greater\w+|Less\w+|Truthy|OK))$/,
    'toBeDefined()',
  ],
];

type Weakening = readonly [range: Range, by: string] | undefined;

export const weakenMatcher: Operator = {
  name: 'weaken-matcher',
  tier: 'subtle',
  visitor: {
    *Call(path, source) {
      const style = assertionStyle(path, source);
      const { node } = path;
      if (!style || linksOf(node).some(({ name }) => name === 'not') || node.arguments.slice(0, 2).some(isNullish))
        return;
      const found = weakenings[style]?.(node, source);
      if (found && source.slice(...found[0]) !== found[1]) yield retext(path, ...found, 'weakens the assertion');
    },
  },
};

const weakenings: Partial<Record<Style, (call: Call, source: string) => Weakening>> = {
  matcher(call) {
    const [name, [expected]] = [nameOf(call), call.arguments];
    const [matchers, weaker] = WEAKER.find(([pattern]) => pattern.test(name)) ?? [];
    // Nothing is weaker than none at all, and a list of texts is for a locator of many elements.
    const isNone = /^toHave(Count|BeenCalledTimes)$/.test(name) && t.isNumericLiteral(expected, { value: 0 });
    const isList = weaker === 'toBeAttached()' && t.isArrayExpression(expected);
    return matchers && weaker && !isNone && !isList ? [fromMethod(call), name.replace(matchers, weaker)] : undefined;
  },
  chain(call) {
    const compares = /^(equals?|eql|eq|include|contain|match|lengthOf|above|below)$/.test(nameOf(call));
    const isChai = linksOf(call).every(({ name }) => name !== 'should');
    return compares && isChai ? [fromMethod(call), 'not.equal(undefined)'] : undefined;
  },
  call(call, source) {
    const [actual, expected] = call.arguments;
    if (!actual || !expected) return undefined;
    const subject = source.slice(...rangeOf(actual));
    if (/^(throws|rejects)$/.test(nameOf(call))) return [[rangeOf(actual)[0], rangeOf(call)[1]], `${subject})`];
    const compares = /^(equal|strictEqual|deepEqual|deepStrictEqual|match)$/.test(nameOf(call));
    const isNodes = isMember(call.callee) && nameOf(call.callee.object) !== 't';
    return compares && isNodes ? [fromMethod(call), `notStrictEqual(${subject}, undefined)`] : undefined;
  },
  request(call) {
    const [first, second] = call.arguments;
    if (!first || !second || second === callbackOf(call)) return undefined;
    if (t.isNumericLiteral(first)) return [[rangeOf(first)[1], rangeOf(second)[1]], ''];
    return isText(first) ? [rangeOf(second), '/^/'] : undefined;
  },
};

function fromMethod(call: Call): Range {
  const method = isMember(call.callee) ? call.callee.property : call;
  return [rangeOf(method)[0], rangeOf(call)[1]];
}
