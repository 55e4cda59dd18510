// The web-first assertions of Playwright that tell two versions of a page apart.
import type { Difference } from '../../model/difference.js';
import { escaped, quoted } from './literals.js';
import { isSteady, isWhole, steadyParts, tellingPart } from './steady-text.js';

/** `await expect(target).matcher` */
export interface PageCheck {
  readonly target: string;
  readonly matcher: string;
}

interface Node {
  readonly role: string;
  readonly name: string;
}

const field = /^(?:textbox|searchbox|spinbutton|slider)$/;
export const [visible, absent] = ['toBeVisible()', 'toHaveCount(0)'];

/** The best first. The recording does not say whether a locator finds one element, so a looser one follows. */
export function pageChecks(difference: Difference, page: string, quote: string): PageCheck[] {
  const { where, subject, path, without, with: withIt, testId } = difference;
  const text = (value: string): string => quoted(value, quote);
  const last = path.at(-1) ?? '';
  const above = path.slice(0, -1).map(nodeOf);
  const parent = above.at(-1);
  const root = subject.includes('.') ? `${page}.frameLocator(${text('iframe')})` : page;
  const byRole = ({ role, name }: Node, ...more: string[]): string => {
    const options = [...(name ? [`name: ${text(name)}`] : []), ...more];
    return `.getByRole(${text(role)}${options.length > 0 ? `, { ${options.join(', ')} }` : ''})`;
  };
  const isNamed = ({ name }: Node): boolean => name !== '' && isWhole(name);
  /** The nearest of these that has a name to be found by. */
  const within = (nodes: readonly Node[]): string =>
    root +
    (nodes
      .filter(isNamed)
      .map((one) => byRole(one))
      .at(-1) ?? '');
  const own = (...more: string[]): string[] =>
    parent && (isNamed(parent) || !parent.name)
      ? [
          ...new Set([
            root + byRole(parent, ...more),
            within(above.slice(0, -1)) + byRole(parent, ...exactly(parent), ...more),
          ]),
        ]
      : [];
  const each = (targets: readonly string[], matcher: string | false | undefined): PageCheck[] =>
    matcher ? targets.map((target) => ({ target, matcher })) : [];
  const shown = (target: string): PageCheck[] => each([target, `${target}.first()`], visible);
  const part = tellingPart(without ?? '', withIt);
  const added = tellingPart(withIt ?? '', without);
  const pattern = part && `/${escaped(part)}/`;
  const expected = without !== undefined && isWhole(without) ? text(without) : pattern;

  if (where === 'address') return root === page ? each([page], addressMatcher(without, withIt)) : [];
  if (path[0] === 'title') return root === page ? each([page], expected && `toHaveTitle(${expected})`) : [];
  if (path[0] === 'style') {
    const [element = '', property = ''] = last.split(' ');
    return each([`${root}.locator(${text(element)})`], expected && `toHaveCSS(${text(property)}, ${expected})`);
  }
  if (last.startsWith('/')) {
    const attribute = text(last === '/url' ? 'href' : last.slice(1));
    return each(own(), expected && `toHaveAttribute(${attribute}, ${expected})`);
  }
  if (last === '[disabled]') return each(own(), without ? 'toBeDisabled()' : 'toBeEnabled()');
  if (last === '[checked]' && without !== 'mixed') return each(own(), `${without ? '' : 'not.'}toBeChecked()`);
  if (/^\[(?:expanded|selected|pressed|level)\]$/.test(last)) {
    const state = `${last.slice(1, -1)}: ${without ?? withIt}`;
    return /: (?:true|\d)$/.test(state) ? each(own(state), without ? visible : absent) : [];
  }
  if (last.startsWith('[')) return [];

  if (last !== 'text') {
    const node = { role: last, name: without ?? withIt ?? '' };
    const name = isWhole(node.name) ? node.name : without === undefined ? added : part;
    if (name === undefined) return [];
    const isPartOfOther = isWhole(node.name) && withIt?.toLowerCase().includes(name.toLowerCase()) && without;
    const target = within(above) + byRole({ role: last, name }, ...(isPartOfOther ? exactly(node) : []));
    return without === undefined ? each([target], absent) : shown(target);
  }
  if (parent && field.test(parent.role)) {
    const value = without === undefined ? text('') : expected;
    return each(own(), value && `toHaveValue(${value})`);
  }
  const holders = [
    ...(testId ? [`${root}.getByTestId(${text(testId)})`] : []),
    ...(parent && isNamed(parent) ? own() : []),
  ];
  const region = within(above);
  if (part) {
    const matcher = `toContainText(${text(part)})`;
    return [
      ...each([...holders.slice(0, 2), ...(region === root || holders.includes(region) ? [] : [region])], matcher),
      ...shown(`${root}.getByText(${text(part)})`),
      ...each([`${root}.locator(${text('body')})`], `toContainText(${text(part)}, { useInnerText: true })`),
    ];
  }
  const isWritten = without && isWhole(without);
  return [
    ...(isWritten ? each(holders, `toHaveText(${text(without)})`) : []),
    ...(isWritten ? shown(`${region}.getByText(${text(without)}, { exact: true })`) : []),
    ...(added ? each([`${region}.getByText(${text(added)})`], 'toBeHidden()') : []),
  ];
}

function exactly({ name }: Node): string[] {
  return name ? ['exact: true'] : [];
}

/** From a step of a path, such as `list "Orders"`. */
function nodeOf(step: string): Node {
  const [, role = '', name] = step.match(/^(\S+)(?: (".*"))?$/s) ?? [];
  return { role, name: name ? JSON.parse(name) : '' };
}

/** A pattern, since the origin is not recorded and the suite may have no `baseURL`. */
function addressMatcher(without = '', withIt = ''): string | undefined {
  if (!isSteady(without) && !tellingPart(without, withIt) && !tellingPart(withIt, without)) return undefined;
  return `toHaveURL(/${steadyParts(without).map(escaped).join('[^/]+')}$/)`;
}
