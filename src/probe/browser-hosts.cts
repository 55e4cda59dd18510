// Keeps pages from hosts that no clean run reached. Chromium does that itself, by rules that it is launched with.
import type { Link } from './link.cjs';
import { isLoopback, matchesHost, storeServices } from './store-address.cjs';

const rulesFlag = /^--host-resolver-rules=/;
/** The usual ones. A pattern has no ranges, and `127.*` would match names too. */
const otherLoopback = [...'23456789'].map((last) => `EXCLUDE 127.0.0.${last}`);

/** Behind a proxy, Chromium resolves no name of a page's, so its rules say nothing about them. */
export function usesProxy(args: readonly string[]): boolean {
  const variables = ['http_proxy', 'https_proxy', 'all_proxy'].flatMap((name) => [name, name.toUpperCase()]);
  return args.some((arg) => /^--proxy-(?:server|pac-url)/.test(arg)) || variables.some((name) => process.env[name]);
}

/**
 * Chromium's arguments, with rules that make it follow the twin's moved ports while its URLs stay as they are, and
 * with `block`, rules that let no other host resolve than the reachable ones. The first rule that matches is used.
 */
export function withResolverRules(
  args: readonly string[],
  link: Link,
  block: boolean,
  first: readonly string[] = [],
): string[] {
  const { reachable, allowHosts } = link.currentSettings();
  const moves = Object.entries(link.settings.ports).flatMap(([from, to]) => [
    `MAP *localhost:${from} localhost:${to}`,
    `MAP 127.0.0.1:${from} 127.0.0.1:${to}`,
    `MAP 0.0.0.0:${from} 127.0.0.1:${to}`,
    `MAP [::1]:${from} [::1]:${to}`,
  ]);
  const given = args.findLast((arg) => rulesFlag.test(arg))?.replace(rulesFlag, '');
  const own = given?.replace(/^"|"$/g, '').split(/\s*,\s*/) ?? [];
  const rules = [
    ...first,
    ...moves,
    ...(block && reachable ? blockingRules([...reachable, ...allowHosts], own) : storeRules(allowHosts, own)),
  ];
  return [...args.filter((arg) => !rulesFlag.test(arg)), `--host-resolver-rules=${rules.join(',')}`];
}

/** Even a clean run reaches no remote store. */
function storeRules(allowHosts: readonly string[], own: readonly string[]): string[] {
  return [...allowingRules(allowHosts, own), ...storeServices.map((service) => `MAP ${service} ~NOTFOUND`), ...own];
}

function blockingRules(reachable: readonly string[], own: readonly string[]): string[] {
  const allowing = allowingRules(['localhost', '127.0.0.1', '0.0.0.0', '::1', ...reachable], own);
  return [...allowing, 'MAP *.localhost localhost', ...otherLoopback, 'MAP * ~NOTFOUND'];
}

/** An `EXCLUDE` would also undo the moves of ports, so a host is mapped to itself, or as the suite's `own` rules say. */
function allowingRules(hosts: readonly string[], own: readonly string[]): string[] {
  const parsed = own.map((rule) => rule.trim().split(/\s+/));
  function rulesFor(host: string): string[] {
    const matching = parsed.filter(([, pattern = '']) => matchesHost(pattern.replace(/:\d+$/, ''), host));
    const mapped = matching.some(([verb]) => /^exclude$/i.test(verb ?? '')) ? [] : matching;
    return [
      ...mapped.map(([, pattern, to]) => `MAP ${host}${pattern?.match(/:\d+$/)?.[0] ?? ''} ${to}`),
      `MAP ${host} ${host.includes(':') ? `[${host}]` : host}`,
    ];
  }
  return hosts.flatMap((host) => (host.startsWith('*') ? `EXCLUDE ${host}` : rulesFor(host)));
}

/** Undefined for this machine, and for an address that names no host. */
export function outsideHostOf(address: string): string | undefined {
  const host = /^(?:http|ws)s?:/.test(address) && URL.canParse(address) ? new URL(address).hostname : undefined;
  return host && !isLoopback(host) ? host : undefined;
}
