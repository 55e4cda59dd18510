// Which of a twin's fixed ports are moved, and where to. The app and its journeys go on using the old numbers.
import { freePort, isListening } from './network.js';

export class PortPlan {
  readonly #moved = new Map<number, number>();
  /** Ports that another program was found on. They stay moved for the rest of the run. */
  readonly taken = new Set<number>();

  get moves(): Record<number, number> {
    return Object.fromEntries(this.#moved);
  }

  readonly actual = (port: number): number => this.#moved.get(port) ?? port;

  /**
   * Called while the twin is down, so that whatever answers on a `wanted` port is another program.
   * Resolves to whether the moves have changed.
   */
  async settle(wanted: Iterable<number>, avoided: readonly number[]): Promise<boolean> {
    const before = JSON.stringify(this.moves);
    for (const port of wanted) if (!avoided.includes(port) && (await isListening(port))) this.taken.add(port);
    const toMove = new Set([...this.taken, ...avoided]);
    for (const [port, actual] of this.#moved)
      if (!toMove.has(port) || (await isListening(actual))) this.#moved.delete(port);
    for (const port of toMove) if (!this.#moved.has(port)) this.#moved.set(port, await freePort());
    return JSON.stringify(this.moves) !== before;
  }
}
