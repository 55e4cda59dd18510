// Changes the arguments and variables of a client such as `psql`, so that it reaches the slot's own copy.
import type { Link } from './link.cjs';
import { ownDatabase } from './sqlite-drivers.cjs';
import { looksLikeSqlite, variablesWithOwnStores } from './sqlite-files.cjs';
import { storePortOf } from './store-address.cjs';
import { noteLogin } from './store-logins.cjs';
import {
  addressOf,
  defaultHost,
  proxyPortFor,
  proxySocket,
  type RouteSettings,
  realPort,
  type ServerKind,
  type StoreKind,
  withProxyUrls,
} from './store-routes.cjs';

export const clientsByKind: Readonly<Record<StoreKind, readonly string[]>> = {
  postgres: 'psql createdb dropdb createuser dropuser pg_dump pg_restore pg_isready vacuumdb reindexdb pgbench'.split(
    ' ',
  ),
  redis: ['redis-cli', 'valkey-cli'],
  mysql: 'mysql mysqladmin mysqldump mysqlimport mariadb mariadb-admin mariadb-dump'.split(' '),
  mongodb: 'mongosh mongo mongoimport mongorestore mongodump'.split(' '),
  sqlite: ['sqlite3'],
};

export function kindOfClient(name: string): StoreKind | undefined {
  return (Object.keys(clientsByKind) as StoreKind[]).find((kind) => clientsByKind[kind].includes(name));
}

export interface ClientCall {
  readonly args: readonly string[];
  readonly env: NodeJS.Dict<string>;
}

/** Each matches a flag, and its value if that is in the same word. Short flags with no value may come first. */
const flags: Record<ServerKind, { host: RegExp; port: RegExp; socket?: RegExp }> = {
  postgres: {
    host: /^(?:(-[AaEeqtwWXx1]*)h|--host(?:=|$))(.*)/,
    port: /^(?:(-[AaEeqtwWXx1]*)p|--port(?:=|$))(.*)/,
  },
  redis: { host: /^(-)h()$/, port: /^(-)p()$/, socket: /^(-)s()$/ },
  mysql: {
    host: /^(?:(-)h|--host(?:=|$))(.*)/,
    port: /^(?:(-)P|--port(?:=|$))(.*)/,
    socket: /^(?:(-)S|--socket=)(.*)/,
  },
  mongodb: { host: /^(?:(-)h|--host(?:=|$))(.*)/, port: /^()--port(?:=|$)(.*)/ },
};

export function redirectClient(kind: StoreKind, call: ClientCall, link: Link, cwd?: string): ClientCall {
  const settings = link.currentSettings() as RouteSettings;
  if (kind === 'sqlite') {
    const named = call.args.findIndex((arg) => !/\s/.test(arg) && looksLikeSqlite(arg.replace(/^file:|\?.*/g, '')));
    const at = named >= 0 ? named : call.args.findIndex((arg) => !arg.startsWith('-'));
    return { ...call, args: call.args.map((arg, index) => (index === at ? `${ownDatabase(arg, link, cwd)}` : arg)) };
  }
  const env = variablesWithOwnStores(call.env, settings);
  const args = call.args.map((arg) => withProxyUrls(arg, settings, call.env));
  // An address as a URL wins over the rest. Only PostgreSQL's clients can use both.
  if (kind !== 'postgres' && args.some((arg) => /^(?:--uri=)?\w+:\/\//.test(arg))) return { args, env };

  const given = { ...defaultsOf(kind, env), ...takeFlags(kind, args) };
  const port = realPort(settings.data, Number(given.port ?? storePortOf(kind)));
  const [host = '', inHost] = (given.socket ?? given.host ?? defaultHost(kind, port)).split(/:(?=\d+$)(?<!::)/);
  const proxyPort = proxyPortFor(settings, addressOf(kind, host, Number(inHost ?? port)));
  if (!proxyPort) return { args: call.args.map((arg) => withProxyUrls(arg, settings, call.env)), env };
  if (kind === 'mysql') {
    const line = args.join('\n');
    const user = line.match(/(?:^|\n)(?:-u\n?|--user[=\n])([^\n]+)/)?.[1] ?? '';
    const password = line.match(/(?:^|\n)(?:-p|--password=)([^\n]+)/)?.[1] ?? env.MYSQL_PWD ?? '';
    noteLogin(settings.data, { kind, port: proxyPort, user, password });
  }
  const isSocket = host.startsWith('/');
  if (kind === 'postgres')
    return { args, env: { ...env, PGHOST: isSocket ? settings.data.dir : '127.0.0.1', PGPORT: `${proxyPort}` } };
  const socket = proxySocket(settings.data, proxyPort);
  const address = {
    redis: isSocket ? ['-s', socket] : ['-h', '127.0.0.1', '-p', `${proxyPort}`],
    mysql: isSocket ? [`--socket=${socket}`] : ['--protocol=tcp', '--host=127.0.0.1', `--port=${proxyPort}`],
    mongodb: ['--host=127.0.0.1', `--port=${proxyPort}`],
  }[kind];
  // MySQL's clients want the flags about option files first.
  const first = args.filter((arg) => /^--(?:no-)?defaults/.test(arg));
  return { args: [...first, ...address, ...args.filter((arg) => !first.includes(arg))], env };
}

type Given = { host?: string; port?: string; socket?: string };

function defaultsOf(kind: ServerKind, env: NodeJS.Dict<string>): Given {
  if (kind === 'postgres') return { host: env.PGHOST || undefined, port: env.PGPORT || undefined };
  return kind === 'mysql' ? { host: env.MYSQL_HOST, port: env.MYSQL_TCP_PORT } : {};
}

/** Takes the address out of `args`, be it in flags or in a string such as `host=localhost dbname=shop`. */
function takeFlags(kind: ServerKind, args: string[]): Given {
  const given: Given = {};
  for (let at = 0; at < args.length; at++) {
    for (const [part, flag] of Object.entries(flags[kind]) as [keyof Given, RegExp][]) {
      const [whole, others = '', value] = args[at]?.match(flag) ?? [];
      if (!whole) continue;
      given[part] = value || args[at + 1];
      args.splice(at--, value ? 1 : 2, ...(others.length > 1 ? [others] : []));
      break;
    }
  }
  for (const [at, arg] of args.entries()) {
    if (kind !== 'postgres' || !/^(?:--dbname=)?(?:\w+=(?:'[^']*'|\S*)\s*)+$/.test(arg) || args[at - 1] === '-v')
      continue;
    args[at] = arg.replace(/(?<=^|\s|--dbname=)(host|port)(?:addr)?='?([^\s']*)'?/g, (_, part: keyof Given, value) => {
      given[part] = value;
      return '';
    });
  }
  return given;
}
