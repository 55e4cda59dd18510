// Writes Playwright's locators from the path of a difference, such as `list "Orders"`, `listitem`.
import { quoted } from './literals.js';
import { isWhole } from './steady-text.js';

export interface PageNode {
  readonly role: string;
  readonly name: string;
}

export class Locators {
  /** The page or the frame. */
  readonly root: string;
  /** The node that the path's last step belongs to. */
  readonly parent: PageNode | undefined;
  readonly #above: readonly PageNode[];

  constructor(
    page: string,
    { subject, path }: { readonly subject: string; readonly path: readonly string[] },
    private readonly quote: string,
  ) {
    this.root = subject.includes('.') ? `${page}.frameLocator(${this.text('iframe')})` : page;
    this.#above = path.slice(0, -1).map(nodeOf);
    this.parent = this.#above.at(-1);
  }

  text(value: string): string {
    return quoted(value, this.quote);
  }

  /** The nearest node above the last step that has a name to be found by, or else the root. */
  get region(): string {
    return this.#within(this.#above);
  }

  /** Ways to find the parent, the shortest first. `options` are more for `getByRole`. */
  ofParent(...options: string[]): string[] {
    const { parent } = this;
    if (!parent || !isWhole(parent.name)) return [];
    const exact = parent.name ? ['exact: true'] : [];
    const strict = this.#within(this.#above.slice(0, -1)) + this.byRole(parent, ...exact, ...options);
    return [...new Set([this.root + this.byRole(parent, ...options), strict])];
  }

  byRole({ role, name }: PageNode, ...options: string[]): string {
    const all = [...(name ? [`name: ${this.text(name)}`] : []), ...options];
    return `.getByRole(${this.text(role)}${all.length > 0 ? `, { ${all.join(', ')} }` : ''})`;
  }

  #within(nodes: readonly PageNode[]): string {
    const named = nodes.findLast(({ name }) => name !== '' && isWhole(name));
    return this.root + (named ? this.byRole(named) : '');
  }
}

function nodeOf(step: string): PageNode {
  const [, role = '', name] = step.match(/^(\S+)(?: (".*"))?$/s) ?? [];
  return { role, name: name ? JSON.parse(name) : '' };
}
