// Gives each database server that a twin asks for a port of the slot's proxy, which leads to the slot's own copy.
import path = require('node:path');

import type { ChannelSettings } from './events.cjs';
import { existsSync, readlinkSync, symlinkSync } from './real-disk.cjs';
import { isAllowed, isLoopback, isRemote, storePortOf } from './store-address.cjs';
import { noteLoginInUrl } from './store-logins.cjs';

export type ServerKind = 'postgres' | 'redis' | 'mysql' | 'mongodb';
export type StoreKind = ServerKind | 'sqlite';

export interface ServerAddress {
  readonly kind: ServerKind;
  /** A name, or the path of a socket. */
  readonly host: string;
  readonly port: number;
}

/** What a port of the proxy stands for. Its kind may not be known until a client speaks. */
export type Route = Omit<ServerAddress, 'kind'> & { readonly kind?: ServerKind };

export interface DataSettings {
  /** The kinds of store of which the slot has copies. */
  readonly kinds: readonly StoreKind[];
  /** The slot's folder for data. The proxy's sockets are in it. */
  readonly dir: string;
  /** The proxy's ports. Some are always spare, so that a process can take one without waiting. */
  readonly ports: readonly number[];
  /** The real program behind each stand-in for a client, such as `psql`. */
  readonly clients: Readonly<Record<string, string>>;
  /** Variables that lead the clients of other languages to the proxy, where the project does not set them. */
  readonly defaults: Readonly<Record<string, string>>;
  /** The user's repository, and its copy. */
  readonly repository: string;
  readonly root: string;
}

export type RouteSettings = Pick<ChannelSettings, 'runDir' | 'allowHosts'> & { readonly data: DataSettings };

/** Named as libpq expects, which can be given only a folder and a port. */
export function proxySocket({ dir }: Pick<DataSettings, 'dir'>, port: number): string {
  return path.join(dir, `.s.PGSQL.${port}`);
}

/** The server that a port of the proxy stands for. That is kept in a link, since only one process can make it. */
export function routeAt({ dir }: Pick<DataSettings, 'dir'>, port: number): Route | undefined {
  try {
    return JSON.parse(readlinkSync(path.join(dir, `route-${port}`)));
  } catch {
    return undefined;
  }
}

export function routesOf(data: DataSettings): (Route & { readonly proxyPort: number })[] {
  return data.ports.flatMap((proxyPort) => {
    const route = routeAt(data, proxyPort);
    return route ? { ...route, proxyPort } : [];
  });
}

/** A port in a variable may have been led to the proxy, and then be used with another host. This gives the server's back. */
export function realPort(data: DataSettings, port: number): number {
  const route = data.ports.includes(port) ? routeAt(data, port) : undefined;
  return route ? route.port || Number(route.host.split('.').pop()) || port : port;
}

/** The proxy's port for a server. Undefined for one that needs no copy, or that is refused as remote. */
export function proxyPortFor(settings: RouteSettings, { kind, host, port }: Route): number | undefined {
  const { data, allowHosts, runDir } = settings;
  const isLocal = host.startsWith('/')
    ? !host.includes(path.basename(runDir))
    : isLoopback(host) || !(isRemote(host, allowHosts) || isAllowed(host, allowHosts));
  if (!isLocal || (kind && !data.kinds.includes(kind)) || data.ports.includes(port)) return undefined;
  const route = JSON.stringify({ kind, host, port });
  for (const candidate of data.ports) {
    const link = path.join(data.dir, `route-${candidate}`);
    try {
      symlinkSync(route, link);
    } catch {
      // It is taken, perhaps for this very server.
    }
    if (readlinkSync(link) === route) return candidate;
  }
  throw new Error(`waylay has no port left to stand for ${host}:${port}.`);
}

export const kindsByPort: Readonly<Record<number, ServerKind>> = {
  5432: 'postgres',
  6379: 'redis',
  3306: 'mysql',
  27017: 'mongodb',
};

export function serverKindOf(scheme: string): ServerKind | undefined {
  return kindsByPort[storePortOf(scheme) ?? 0];
}

/** Where a client goes that is given no host. */
export function defaultHost(kind: ServerKind, port: number): string {
  const folders = kind === 'postgres' ? ['/var/run/postgresql', '/tmp'] : [];
  return folders.find((folder) => existsSync(addressOf(kind, folder, port).host)) ?? 'localhost';
}

/** To PostgreSQL's clients, a host that starts with a slash is the folder of a socket. */
export function addressOf(kind: ServerKind, host: string, port: number): ServerAddress {
  if (!host.startsWith('/')) return { kind, host: host.replace(/^\[|\]$/g, ''), port };
  return { kind, host: kind === 'postgres' ? path.join(host, `.s.PGSQL.${port}`) : host, port: 0 };
}

/** One whose host or port is still to be filled in, as in `localhost:${PORT}`, does not match. */
const serverUrl =
  /\b(postgres(?:ql)?|redis|valkey|mysql2?|mariadb|mongodb)(?:\+(?!srv)\w+)?:\/\/(?:[^\s/"'`]*@)?(\[[\da-f:]+\]|[\w.%-]*)(?::(\d+))?(?=[/?\s"'`;\\]|$)([^\s"'`;\\]*)/gi;

/** The text, with the address of each local server in it leading to the proxy. */
export function withProxyUrls(text: string, settings: RouteSettings, env: NodeJS.Dict<string> = {}): string {
  return text.replace(serverUrl, (url, scheme: string, givenHost: string, givenPort = '', rest: string) => {
    const kind = serverKindOf(scheme) as ServerKind;
    const query = new URLSearchParams(rest.split('?')[1]);
    const host = query.get('host') ?? query.get('socket') ?? givenHost.replace(/%2f/gi, '/');
    const usualPort = (kind === 'postgres' && realPort(settings.data, Number(env.PGPORT))) || storePortOf(kind);
    const port = Number(query.get('port') ?? (givenPort || usualPort));
    // With no host, each client has a default of its own, and is redirected as it connects.
    const proxyPort = host && proxyPortFor(settings, addressOf(kind, host, port));
    if (!proxyPort) return url;
    noteLoginInUrl(settings.data, kind, proxyPort, url);
    const start = url.slice(0, url.length - `${givenHost}${givenPort && `:${givenPort}`}${rest}`.length);
    const others = rest.replace(/(?<=[?&])(?:host|socket|port)=[^&]*&?/g, '').replace(/[?&]$/, '');
    if (!host.startsWith('/')) return `${start}${host === 'localhost' ? host : '127.0.0.1'}:${proxyPort}${others}`;
    const socket =
      kind === 'postgres' ? `host=${settings.data.dir}` : `socket=${proxySocket(settings.data, proxyPort)}`;
    return `${start}localhost:${proxyPort}${others}${others.includes('?') ? '&' : '?'}${socket}`;
  });
}
