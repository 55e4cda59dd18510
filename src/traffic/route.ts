// The route of an address: its path with no query, and with `*` for each id. Journeys and traffic meet through this.
import { unescape as percentDecode } from 'node:querystring';
import { isId } from './ids.js';

export const anyId = '*';
/** The part that stands between a page's path and its hash route, as in `/#/orders`. */
export const hashPart = '#';
/** What lies deeper counts for the route at this depth. */
const mostParts = 12;

const origin = /^(?:[a-z][a-z\d+.-]*:\/\/[^/?#]*|(?:[\w-]+\.)+[a-z]{2,}(?::\d+)?(?=\/))/i;
/** `#/orders`, `#!orders` and `#orders/12` are routes. `#reviews` is a place within a page. */
const hashRoute = /#(?:!|(?=\/)|(?=[\w-]+\/))([^?#&]*)/;

/** A path, a full URL, or a host with a path. */
export function isAddress(text: string): boolean {
  return /^#?\//.test(text) || origin.test(text);
}

export function pathOf(address: string): string {
  return address.replace(origin, '').replace(/[?#].*/s, '');
}

export function partsOf(address: string): string[] {
  const page = split(pathOf(address));
  if (/^index\.(?:html?|php)$/.test(page.at(-1) ?? '')) page.pop();
  const within = address.includes('#') ? split(address.match(hashRoute)?.[1] ?? '') : [];
  const parts = within.length > 0 ? [...page, hashPart, ...within] : page;
  return parts.slice(0, mostParts).map((part) => (isId(part) ? anyId : part));
}

/** What follows a semicolon is a parameter, such as a session's id. */
function split(path: string): string[] {
  const parts = partsOfRoute(path);
  return /[%;]/.test(path) ? parts.map(decode).filter(Boolean) : parts;
}

function decode(part: string): string {
  // An encoded query or address is a value, and no name.
  const decoded = percentDecode(part.replace(/;.*/s, ''));
  return /[/?#]/.test(decoded) ? anyId : decoded;
}

export function routeFrom(parts: readonly string[]): string {
  return `/${parts.join('/')}`;
}

export function partsOfRoute(route: string): string[] {
  return route.match(/[^/]+/g) ?? [];
}

export function routeOf(address: string): string {
  return routeFrom(partsOf(address));
}
