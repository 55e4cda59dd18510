// The web-first assertions of Playwright that tell two versions of a page apart.
// A difference does not say whether a locator finds just one element, so other ways to find it follow the shortest.
import type { Difference } from '../../model/difference.js';
import { escaped } from './literals.js';
import { Locators } from './locators.js';
import { isSteady, isWhole, steadyParts, tellingPart } from './steady-text.js';

/** `await expect(target).matcher` */
export interface PageCheck {
  readonly target: string;
  readonly matcher: string;
}

export const [visible, hidden, absent] = ['toBeVisible()', 'toBeHidden()', 'toHaveCount(0)'];
const field = /^(?:textbox|searchbox|spinbutton|slider)$/;

const each = (targets: readonly string[], matcher: string | false | undefined): PageCheck[] =>
  matcher ? targets.map((target) => ({ target, matcher })) : [];
const shown = (target: string): PageCheck[] => each([target, `${target}.first()`], visible);

/** The best first. */
export function pageChecks(difference: Difference, page: string, quote: string): PageCheck[] {
  const { where, path, without, with: withIt } = difference;
  const at = new Locators(page, difference, quote);
  const last = path.at(-1) ?? '';
  const part = tellingPart(without ?? '', withIt);
  const expected = without !== undefined && isWhole(without) ? at.text(without) : part && `/${escaped(part)}/`;
  const wholePage = at.root === page ? [page] : [];

  if (where === 'address') return each(wholePage, addressMatcher(without, withIt));
  if (path[0] === 'title') return each(wholePage, expected && `toHaveTitle(${expected})`);
  if (path[0] === 'style') {
    const [element, property] = last.split(' ').map((word) => at.text(word));
    return each([`${at.root}.locator(${element})`], expected && `toHaveCSS(${property}, ${expected})`);
  }
  if (last.startsWith('/')) {
    const attribute = at.text(last === '/url' ? 'href' : last.slice(1));
    return each(at.ofParent(), expected && `toHaveAttribute(${attribute}, ${expected})`);
  }
  if (last.startsWith('@')) {
    const [attribute, text] = [last.slice(1), at.parent && isWhole(at.parent.name) && at.text(at.parent.name)];
    if (attribute === 'title' && expected) return shown(`${at.root}.getByTitle(${expected})`);
    const element = `${at.root}.locator(${at.text(`[${attribute}]`)}, { hasText: ${text} })`;
    return each(
      text ? [element] : [],
      without === undefined ? absent : expected && `toHaveAttribute(${at.text(attribute)}, ${expected})`,
    );
  }
  if (last.startsWith('[')) return ofState(last.slice(1, -1), difference, at);
  if (last !== 'text') return ofNode(last, difference, at);
  if (!field.test(at.parent?.role ?? '')) return ofText(difference, at);
  const value = without === undefined ? at.text('') : expected;
  return each(at.ofParent(), value && `toHaveValue(${value})`);
}

/** A pattern, since the origin is not recorded and the suite may have no `baseURL`. */
function addressMatcher(without = '', withIt = ''): string | undefined {
  if (!isSteady(without) && !tellingPart(without, withIt) && !tellingPart(withIt, without)) return undefined;
  return `toHaveURL(/${steadyParts(without).map(escaped).join('[^/]+')}$/)`;
}

function ofState(state: string, { without, with: withIt }: Difference, at: Locators): PageCheck[] {
  if (state === 'disabled') return each(at.ofParent(), without ? 'toBeDisabled()' : 'toBeEnabled()');
  if (state === 'checked' && without !== 'mixed') return each(at.ofParent(), `${without ? '' : 'not.'}toBeChecked()`);
  const option = `${state}: ${without ?? withIt}`;
  const isOption = /^(?:expanded|selected|pressed|level): (?:true|\d)$/.test(option);
  return isOption ? each(at.ofParent(option), without ? visible : absent) : [];
}

/** The values are its names. */
function ofNode(role: string, { without, with: withIt }: Difference, at: Locators): PageCheck[] {
  const own = without ?? withIt ?? '';
  const name = isWhole(own) ? own : tellingPart(own, without && withIt);
  if (name === undefined) return [];
  if (without === undefined) return each([at.region + at.byRole({ role, name })], absent);
  // Playwright finds a name within a longer one, in any letter case.
  const isInOther = name === own && withIt?.toLowerCase().includes(name.toLowerCase());
  return shown(at.region + at.byRole({ role, name }, ...(name && isInOther ? ['exact: true'] : [])));
}

function ofText({ without = '', with: withIt, testId }: Difference, at: Locators): PageCheck[] {
  const { root, region } = at;
  const elements = [
    ...(testId ? [`${root}.getByTestId(${at.text(testId)})`] : []),
    ...(at.parent?.name ? at.ofParent() : []),
  ];
  const part = tellingPart(without, withIt);
  if (part) {
    const holders = new Set([...elements, ...(region === root ? [] : [region])]);
    return [
      ...each([...holders].slice(0, 2), `toContainText(${at.text(part)})`),
      ...shown(`${root}.getByText(${at.text(part)})`),
      ...each([`${root}.locator(${at.text('body')})`], `toContainText(${at.text(part)}, { useInnerText: true })`),
    ];
  }
  // All of the text is in the mutant's too.
  const whole = without !== '' && isWhole(without) && at.text(without);
  const added = tellingPart(withIt ?? '', without);
  return [
    ...each(elements, whole && `toHaveText(${whole})`),
    ...(whole ? shown(`${region}.getByText(${whole}, { exact: true })`) : []),
    ...(added ? each([`${region}.getByText(${at.text(added)})`], hidden) : []),
  ];
}
