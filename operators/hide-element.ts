// `<button class="save">` → `<button hidden class="save">`
import { rangeOf } from '../src/syntax/code/lines.js';
import { type Operator, retext } from '../src/syntax/operator.js';

/** What a user reads or works with. Elements that only lay others out are left alone. */
const OPENING_TAG =
  /<(a|button|input|select|textarea|form|label|h[1-6]|p|li|tr|td|table|img)(?=[\s>])(?![^<>]*\bhidden\b)/g;

export const hideElement: Operator = {
  name: 'hide-element',
  tier: 'blunt',
  visitor: {
    *TemplateElement(path, source) {
      const [start, end] = rangeOf(path.node);
      for (const { 0: tag, index } of source.slice(start, end).matchAll(OPENING_TAG)) {
        yield retext(
          path.parentPath,
          [start + index, start + index + tag.length],
          `${tag} hidden`,
          `hides the ${tag}>`,
        );
      }
    },
  },
};
