// Leads to the slot's proxy each address that is not one URL: one in parts, such as `DB_HOST` and `DB_PORT`, or a port in
// a command or in code. A port is changed only if a server is up there, so the twin can still start one of its own.
import { isLoopback, storePortOf } from './store-address.cjs';
import { noteLogin } from './store-logins.cjs';
import {
  addressOf,
  defaultHost,
  kindsByPort,
  proxyPortFor,
  type RouteSettings,
  routesOf,
  type ServerKind,
  serverKindOf,
} from './store-routes.cjs';
import { isListenedOn } from './tcp-table.cjs';

type Variables = NodeJS.Dict<string>;

/** Ends where `HOST` or `PORT` would follow, as `TEST_DB_` does. */
const storeName =
  /(?<![a-z])(pg|db|database|datasource|mysql|mariadb|postgres(?:ql)?|mongo(?:db)?|redis|valkey)[._-]?(?:(?:test|e2e|dev|local|tcp|server)[._-])?$/i;
/** These match the text before a number, up to that number. */
const asPort = /(?:(?<![a-z])(?:pg|db)?port\b\D{0,30}|(?:^|[\s\0])-p[\s\0]*)$/i;
const afterLocalhost = /(?<!https?:\/\/)(?:localhost|127\.0\.0\.1)["']?\s*[:,]\s*["']?$/;
const afterClient = /\/(?:psql|pg_\w+|createdb|dropdb|redis-cli|mysql|mariadb|mongosh) [^;&|]*$/;
const key = /(?:port|addr(?:ess)?|host|dsn)\b(?:(?!port\b)[^;&|]){0,40}$/i;

export function isUp(port: number): boolean {
  return defaultHost('postgres', port) !== 'localhost' || isListenedOn(port);
}

/** Undefined if nothing suggests a store. With no `kind`, the proxy tells that from the first bytes of a connection. */
function storeAt(port: number, name: string, settings: RouteSettings): { kind?: ServerKind } | undefined {
  const word = name.match(storeName)?.[1];
  const known = routesOf(settings.data).find((route) => route.kind && route.port === port);
  const kind = kindsByPort[port] ?? known?.kind ?? (word ? serverKindOf(word) : undefined);
  // A second server usually takes a port just above the usual one.
  return kind || word || [1, 2, 3].some((above) => kindsByPort[port - above]) ? { kind } : undefined;
}

/** With `usesStore`, the text is known to be a store's client, so any port in it may be a store's. */
export function withProxyPorts(text: string, settings: RouteSettings, usesStore = false): string {
  return text.replace(/(?<![\d.])\d{4,5}(?![\w.])/g, (digits, at: number) => {
    const before = text
      .slice(Math.max(0, at - 200), at)
      .split('\n')
      .pop() as string;
    const words = before.replace(/(?<=[a-z])(?=[A-Z])/g, '_');
    if (!asPort.test(words) && !afterLocalhost.test(before)) return digits;
    const port = Number(digits);
    const store = storeAt(port, words.replace(key, ''), settings) ?? (usesStore || afterClient.test(before));
    if (!store || settings.data.ports.includes(port) || !isUp(port)) return digits;
    return `${proxyPortFor(settings, { kind: Object(store).kind, host: 'localhost', port }) ?? digits}`;
  });
}

export function variablesWithProxyPorts(variables: Variables, settings: RouteSettings): Variables {
  const own = { ...variables };
  for (const [name, value] of Object.entries(variables)) {
    if (typeof value !== 'string') continue;
    if (name.endsWith('PORT')) Object.assign(own, partsWithProxy(name.slice(0, -4), variables, settings));
    else
      own[name] = withProxyPorts(`${name}=${own[name]}`, settings, /dbname=|database=/i.test(value)).slice(
        name.length + 1,
      );
  }
  // libpq's default port leads to the proxy only for this machine's usual socket and loopback.
  if (variables.PGHOST && !variables.PGPORT && !isLoopback(variables.PGHOST))
    Object.assign(own, partsWithProxy('PG', { ...variables, PGPORT: `${storePortOf('pg')}` }, settings));
  return own;
}

/** A variable that is there as `undefined` gets its default too: a script's Node process has dropped it, and not the script. */
export function withClientDefaults(variables: Variables, { data }: RouteSettings): Variables {
  const missing = Object.entries(data.defaults).filter(([name]) => !variables[name]);
  return { ...variables, ...Object.fromEntries(missing) };
}

/** The variables that change among those whose names start with `prefix`. */
function partsWithProxy(prefix: string, variables: Variables, settings: RouteSettings): Variables {
  const nameOf = (...parts: string[]): string => parts.map((part) => prefix + part).find((one) => variables[one]) ?? '';
  const hostName = nameOf('HOSTADDR', 'HOST', 'HOSTNAME', 'SERVER');
  const [host = 'localhost', port] = [variables[hostName], Number(variables[`${prefix}PORT`])];
  const store = port > 0 && !settings.data.ports.includes(port) && storeAt(port, prefix, settings);
  if (!store || (isLoopback(host) && !isUp(port))) return {};
  const isFolder = host.startsWith('/');
  const proxyPort = proxyPortFor(settings, isFolder ? addressOf('postgres', host, port) : { ...store, host, port });
  if (!proxyPort) return {};
  if (!store.kind || store.kind === 'mysql' || store.kind === 'mongodb') {
    const [user = '', password = ''] = [nameOf('USER', 'USERNAME'), nameOf('PASSWORD', 'PASS', 'PWD')].map(
      (one) => variables[one],
    );
    noteLogin(settings.data, { kind: store.kind ?? 'mysql', port: proxyPort, user, password });
  }
  // To MySQL's own library, `localhost` means the server's socket, whatever the port.
  const ownHost = hostName && { [hostName]: isFolder ? settings.data.dir : '127.0.0.1' };
  return { ...ownHost, [`${prefix}PORT`]: `${proxyPort}` };
}
