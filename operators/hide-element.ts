// `<button class="save">` → `<button hidden style="display:none" class="save">`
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
        const range = [start + index, start + index + tag.length] as const;
        // A class that sets `display` overrides `hidden`. A second `style` would be an error to some compilers.
        const hasStyle = /^[^>]*\sstyle=/.test(source.slice(range[1], rangeOf(path.parent)[1]));
        yield retext(
          path.parentPath,
          range,
          `${tag} hidden${hasStyle ? '' : ' style="display:none"'}`,
          `hides the ${tag}>`,
        );
      }
    },
  },
};
