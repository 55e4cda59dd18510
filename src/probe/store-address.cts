// Finds the data stores that a variable names, and tells those on this machine from those elsewhere.
import os = require('node:os');

const storeUrl =
  /^(?:jdbc:)?(?:postgres(?:ql)?|mysql2?|mariadb|mongodb|rediss?|valkeys?|mssql|sqlserver|libsql|cockroachdb|prisma|neo4j|bolt|clickhouse|couchbases?|amqps?)(?:\+\w+)?:\/\/(?:[^/]*@)?([^/?;]*)/i;
/** As in `Server=db;Database=shop` and `host=db dbname=shop`. */
const namesDatabase = /(?:^|[;\s])(?:database|initial catalog|dbname)=/i;
const hostKeyword = /(?:^|[;\s?&])(?:server|data source|host|hostaddr)=(?:tcp:)?([\w.-]+)/i;
const storeVariable =
  /(?:^|_)(?:PG|DB|DATABASE|MYSQL|MARIADB|MSSQL|POSTGRES(?:QL)?|MONGO(?:DB)?|REDIS|VALKEY|SUPABASE|TURSO|KV|ELASTIC(?:SEARCH)?|OPENSEARCH|CLICKHOUSE|COUCHDB|DYNAMODB|RDS)(?:_REST(?:_API)?)?_?(?:HOST(?:NAME|ADDR|S)?|UR[LI]|ENDPOINT|SERVER|NODE)$/i;
/** A host by itself, or that of a store which is reached over HTTP. */
const plainAddress = /^(?:(?:https?|wss?|tcp):\/\/(?:[^/]*@)?([^/?]+)|([\w.:,-]+)$)/;

/** Added to a remote store's host in the twin's variables and files. No name under `.invalid` ever resolves. */
export const refusedSuffix = '.refused-by-waylay.invalid';

export function isLoopback(host: string): boolean {
  return /^(localhost\.?|.+\.localhost|(::ffff:)?127(\.\d+){3}|0\.0\.0\.0|\[?::1?\]?)$/i.test(host);
}

/** In a pattern, `*` stands for any text. */
export function matchesHost(pattern: string, host: string): boolean {
  return new RegExp(`^${pattern.replace(/[^\w*-]/g, '\\$&').replaceAll('*', '.*')}$`, 'i').test(host);
}

export function isAllowed(host: string, allowHosts: readonly string[]): boolean {
  return allowHosts.some((pattern) => matchesHost(pattern, host));
}

export function storeHostsIn(name: string, value: string): string[] {
  const url = value.match(storeUrl);
  const plain = !url && storeVariable.test(name) ? value.match(plainAddress) : undefined;
  const keyword = url || namesDatabase.test(value) ? value.match(hostKeyword) : undefined;
  const addresses = [url?.[1], plain?.[1] ?? plain?.[2], keyword?.[1]].flatMap((list) => list?.split(',') ?? []);
  return (
    addresses
      .map((address) => (address.match(/^\[(.*)\]/) ?? address.match(/^([^:]*)/))?.[1] ?? '')
      // Another variable is judged by itself, and a socket, a file or a flag is no host.
      .filter((host) => /^[\w.:-]+$/.test(host) && !/\.(?:db|sqlite3?)$|^(?:true|false|file|sqlite|\d+)$/.test(host))
  );
}

function inCi(): boolean {
  return ['CI', 'GITHUB_ACTIONS', 'TF_BUILD', 'JENKINS_URL'].some((name) =>
    /^(?!0$|false$)./.test(process.env[name] ?? ''),
  );
}

/** A CI job reaches its service containers by bare names, such as `postgres`. */
export function isRemote(host: string, allowHosts: readonly string[]): boolean {
  if (isLoopback(host) || isAllowed(host, allowHosts) || (inCi() && /^[\w-]+$/.test(host))) return false;
  const addresses = Object.values(os.networkInterfaces()).flatMap((all) => all?.map(({ address }) => address) ?? []);
  return ![os.hostname(), 'host.docker.internal', ...addresses].includes(host);
}

export interface RemoteStore {
  readonly host: string;
  readonly variable?: string;
  /** The file that holds the variable, or a phrase such as "the environment". */
  readonly source?: string;
}

export function remoteStoresIn(variables: NodeJS.Dict<string>, allowHosts: readonly string[]): RemoteStore[] {
  return Object.entries(variables).flatMap(([variable, value = '']) =>
    storeHostsIn(variable, value)
      .filter((host) => host.endsWith(refusedSuffix) || isRemote(host, allowHosts))
      .map((host) => ({ host: host.replace(refusedSuffix, ''), variable })),
  );
}

const usualPorts = [
  [/^(?:jdbc:)?(?:postgres|pg|psql)/i, 5432],
  [/^(?:jdbc:)?(?:mysql|mariadb)/i, 3306],
  [/^(?:redis|valkey)/i, 6379],
  [/^mongo/i, 27017],
  [/^(?:jdbc:)?(?:mssql|sqlserver)/i, 1433],
  [/^amqp/i, 5672],
] as const;

/** The usual port of a store, by its scheme, its client or the start of its variables' names. */
export function storePortOf(kind: string): number | undefined {
  return usualPorts.find(([pattern]) => pattern.test(kind))?.[1];
}

/** Undefined for any other text. Every name of this machine's loopback becomes `localhost`. */
export function parseStoreUrl(value: string): { host: string; port: number; database: string } | undefined {
  const [, scheme = '', host, port, database = ''] =
    value.match(/^([\w+:]+):\/\/(?:[^/]*@)?(\[.*\]|[^:/?]*)(?::(\d+))?\/?([^?]*)/) ?? [];
  const usual = storePortOf(scheme);
  return usual
    ? { host: !host || isLoopback(host) ? 'localhost' : host, port: Number(port ?? usual), database }
    : undefined;
}

const storePorts = [1433, 1521, 3306, 5432, 5671, 5672, 6379, 6380, 6543, 7687, 9042, 9200, 11211, 26257, 27017];
/** Stores that are reached over HTTPS, so that neither the port nor a driver gives them away. `*` stands for any text. */
export const storeServices =
  `*${refusedSuffix} *.neon.tech *.supabase.co *.upstash.io *.turso.io *.psdb.cloud *.prisma-data.net
  *.mongodb.net *.firebaseio.com *.rds.amazonaws.com dynamodb.*.amazonaws.com firestore.googleapis.com`.split(/\s+/);
const storeDriver = /node_modules\/(?:pg|postgres|mysql2?|mariadb|tedious|mongodb|io(?:redis|valkey)|@redis\/client)\//;

/** For an address that is in code, and so in no variable. `stack` is that of the call that connects. */
export function looksLikeStore(host: string, port = 0, stack = ''): boolean {
  return (
    storePorts.includes(port) || storeServices.some((service) => matchesHost(service, host)) || storeDriver.test(stack)
  );
}
