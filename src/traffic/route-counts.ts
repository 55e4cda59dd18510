// Counts requests by route in bounded memory, even where every request has an address of its own.
import { anyId, routeFrom } from './route.js';

export interface Counts {
  views: number;
  calls: number;
}

interface Node extends Counts {
  /** With all that lies beneath. */
  total: number;
  children?: Map<string, Node>;
}

const mostNodes = 50_000;

const emptyNode = (): Node => ({ views: 0, calls: 0, total: 0, children: undefined });

/** A tree of path parts. Where one place has too many names, the rarer half of them become `*`. No count is lost. */
export class RouteCounts {
  /** Some rare routes were counted under `*`. */
  isPruned = false;
  readonly #root = emptyNode();
  #nodes = 1;
  #mostNames = 2000;

  add(parts: readonly string[], kind: keyof Counts, amount: number): void {
    let node = this.#root;
    for (const part of parts) {
      if (!node.children?.has(part)) this.#pruneNames(node);
      node = this.#child(node, part);
      node.total += amount;
    }
    node[kind] += amount;
    while (this.#nodes > mostNodes) {
      this.#mostNames >>= 1;
      this.#pruneTree(this.#root);
    }
  }

  byRoute(): Map<string, Counts> {
    const found = new Map<string, Counts>();
    const visit = ({ views, calls, children }: Node, parts: string[]): void => {
      if (views + calls > 0) found.set(routeFrom(parts), { views, calls });
      for (const [part, child] of children ?? []) visit(child, [...parts, part]);
    };
    visit(this.#root, []);
    return found;
  }

  #child(node: Node, part: string): Node {
    node.children ??= new Map();
    let child = node.children.get(part);
    if (!child) {
      child = emptyNode();
      // A copy, since V8 keeps the whole chunk of the file alive for a piece that was cut from it.
      node.children.set(Buffer.from(part).toString(), child);
      this.#nodes += 1;
    }
    return child;
  }

  #pruneTree(node: Node): void {
    this.#pruneNames(node);
    for (const child of node.children?.values() ?? []) this.#pruneTree(child);
  }

  #pruneNames(node: Node): void {
    if (!node.children || node.children.size <= this.#mostNames) return;
    const named = [...node.children].filter(([part]) => part !== anyId).sort(([, a], [, b]) => b.total - a.total);
    for (const [part, child] of named.slice(this.#mostNames >> 1)) {
      node.children.delete(part);
      this.#merge(child, this.#child(node, anyId));
      this.isPruned = true;
    }
  }

  #merge(from: Node, into: Node): void {
    into.views += from.views;
    into.calls += from.calls;
    into.total += from.total;
    this.#nodes -= 1;
    for (const [part, child] of from.children ?? []) this.#merge(child, this.#child(into, part));
    this.#pruneNames(into);
  }
}
