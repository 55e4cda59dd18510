// `graph.json`: the app as screens and transitions, with the journeys that pass through each and its share of the traffic.
import { z } from 'zod';
import type { Journey, Place } from '../model/journey.js';
import type { Project } from '../project/project.js';
import { type Format, readStored } from '../project/store.js';
import type { TrafficFile } from '../traffic/files.js';
import type { LeftOut } from '../traffic/tally.js';

export interface Screen {
  /** Its route, such as `/orders/*`. */
  readonly id: string;
  /** An endpoint is a route that a journey calls without opening any page. */
  readonly kind: 'page' | 'endpoint';
  /** The ids of the passing journeys that visit it. */
  readonly journeys: readonly string[];
  /** Of an endpoint, those that journeys use. */
  readonly methods?: readonly string[];
  /** Absent without traffic, and for a screen that the traffic cannot show. */
  readonly views?: number;
  /** Its part of all views, from 0 to 1. */
  readonly share?: number;
}

export interface Transition {
  readonly from: string;
  readonly to: string;
  /** Empty for a link or form that no journey follows. */
  readonly journeys: readonly string[];
}

export interface GraphJourney extends Journey {
  readonly ms: number;
  /** The ids of its screens, in order. */
  readonly path: readonly string[];
}

/** A survivor of the last run or audit. */
export interface PlacedSurvivor extends Place {
  readonly id: string;
  readonly description: string;
  readonly screens: readonly string[];
}

export interface GraphTraffic {
  readonly files: readonly TrafficFile[];
  /** An API's traffic is counted in requests. */
  readonly unit: 'view' | 'request';
  readonly views: number;
  /** The share of them on screens that no journey visits. */
  readonly drift: number;
  /** The screens that journeys visit, and nobody else. Absent if there were too many routes to tell. */
  readonly unused?: readonly string[];
  /** Numbers of requests. A `call` is a redirect, a form's POST or a request for data, and so no view of a page. */
  readonly leftOut: Readonly<LeftOut & { call: number }>;
}

export interface Coverage {
  /** The busiest first, and otherwise by id. */
  readonly screens: readonly Screen[];
  readonly transitions: readonly Transition[];
  readonly journeys: readonly GraphJourney[];
  readonly traffic?: GraphTraffic;
  readonly warnings: readonly string[];
}

export interface Graph extends Coverage {
  readonly version: 1;
  /** A hash of the project's files. */
  readonly source: string;
  readonly survivors: readonly PlacedSurvivor[];
}

export function isCovered({ journeys }: Screen | Transition): boolean {
  return journeys.length > 0;
}

const list = z.array(z.looseObject({ journeys: z.array(z.string()) }));
const outline: Format<object> = {
  version: 1,
  maxMiB: 500,
  remedy: 'Run `npx waylay graph` to write it again.',
  schema: z.looseObject({ source: z.string(), screens: list, transitions: list }),
};

export function readGraph(project: Pick<Project, 'dir'>): Graph | undefined {
  const found = readStored(project, 'out/graph.json', outline);
  return found && ({ version: 1, ...found } as Graph);
}
