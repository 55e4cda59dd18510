// Places the screens of a graph, from left to right, and gives each transition a line.
import { Graph as Dagre, layout as layOut, type Point } from '@dagrejs/dagre';
import { groupBy } from '../../base/collections.js';
import { type Graph, isCovered, type Screen, type Transition } from '../graph.js';

export interface Box {
  readonly screen: Screen;
  /** Of its top left corner. */
  readonly x: number;
  readonly y: number;
}

export interface Line {
  readonly transition: Transition;
  /** SVG path data. */
  readonly path: string;
  /** It is on the shortest way to its screen. Only those shape the layout, since a menu links everything to everything. */
  readonly isShortest: boolean;
}

export interface Layout {
  readonly width: number;
  readonly height: number;
  readonly boxes: readonly Box[];
  readonly lines: readonly Line[];
}

export const box = { width: 200, height: 46 };
export const mostDrawn = { screens: 400, transitions: 5000 };
const gap = { margin: 20, across: 64, down: 16 };
const looseColumns = 4;

export function layoutOf(graph: Graph): Layout {
  // The busiest come first already.
  const screens = [...graph.screens]
    .sort((a, b) => Number(isCovered(b)) - Number(isCovered(a)))
    .slice(0, mostDrawn.screens);
  const ids = new Set(screens.map(({ id }) => id));
  const transitions = graph.transitions
    .filter(({ from, to }) => ids.has(from) && ids.has(to))
    .sort((a, b) => b.journeys.length - a.journeys.length)
    .slice(0, mostDrawn.transitions);
  const starts = graph.journeys.flatMap(({ path }) => path.slice(0, 1)).sort((a, b) => a.length - b.length);
  const tree = shortestWays([...starts, ...transitions.map(({ from }) => from)], transitions);

  const dagre = new Dagre();
  dagre.setGraph({
    rankdir: 'LR',
    nodesep: gap.down,
    edgesep: gap.down,
    ranksep: gap.across,
    marginx: gap.margin,
    marginy: gap.margin,
  });
  for (const { from, to } of tree) {
    for (const id of [from, to]) dagre.setNode(id, { ...box });
    dagre.setEdge(from, to, {});
  }
  if (tree.length > 0) layOut(dagre);

  const { width = 0, height = 0 } = dagre.graph();
  const loose = screens.filter(({ id }) => !dagre.hasNode(id));
  const boxes = [
    ...screens.flatMap((screen): Box | [] => {
      const centre = dagre.node(screen.id);
      return centre ? { screen, x: centre.x - box.width / 2, y: centre.y - box.height / 2 } : [];
    }),
    // Those that no line leads to stand in rows beneath the rest.
    ...loose.map((screen, index) => ({
      screen,
      x: gap.margin + (index % looseColumns) * (box.width + 2 * gap.down),
      y: height + gap.margin + Math.floor(index / looseColumns) * (box.height + gap.down),
    })),
  ];
  const byId = new Map(boxes.map((one) => [one.screen.id, one]));
  const lines = transitions.map((transition): Line => {
    const [from, to] = [byId.get(transition.from), byId.get(transition.to)] as [Box, Box];
    return { transition, isShortest: dagre.hasEdge(transition.from, transition.to), path: pathBetween(from, to) };
  });
  return {
    width: Math.max(width, ...boxes.map(({ x }) => x + box.width + gap.across)),
    height: Math.max(height, ...boxes.map(({ y }) => y + box.height + gap.margin)),
    boxes,
    lines,
  };
}

/** For each screen, the last transition of the shortest way to it from the earliest start that has one. */
function shortestWays(starts: readonly string[], transitions: readonly Transition[]): Transition[] {
  const leaving = groupBy(transitions, ({ from }) => from);
  const reached = new Set<string>();
  const ways: Transition[] = [];
  for (const start of starts) {
    const queue = reached.has(start) ? [] : [start];
    reached.add(start);
    for (const id of queue) {
      for (const transition of leaving.get(id) ?? []) {
        if (reached.has(transition.to)) continue;
        reached.add(transition.to);
        queue.push(transition.to);
        ways.push(transition);
      }
    }
  }
  return ways;
}

/** A line leaves and arrives level, at the sides of its boxes. One that leads back runs a little lower. */
function pathBetween(from: Box, to: Box): string {
  const side = ({ x, y }: Box, isRight: boolean): Point => ({
    x: x + (isRight ? box.width : 0),
    y: y + box.height / 2 + (to.x < from.x ? 9 : 0),
  });
  const at = (x: number, y: number): string => `${Math.round(x)} ${Math.round(y)}`;
  const [start, end] = [side(from, to.x >= from.x), side(to, to.x <= from.x)];
  const middle = to.x === from.x ? start.x + gap.across * 0.8 : (start.x + end.x) / 2;
  return `M${at(start.x, start.y)}C${at(middle, start.y)} ${at(middle, end.y)} ${at(end.x, end.y)}`;
}
