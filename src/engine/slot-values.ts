// What `{slot}` in the config gives each twin of its own. It vouches only for what it is part of.
import { basename } from 'node:path';
import { isLoopback, storePortOf } from '../probe/store-address.cjs';
import type { Config } from '../project/config-schema.js';

/** One word of the config that holds `{slot}`, with the variable or flag that it is the value of. */
interface SlotValue {
  readonly name: string;
  readonly value: string;
}

const databaseName =
  /(?:^|_)(?:DB|DATABASE|PGDATABASE|DBNAME|SCHEMA|(?:DB|DATABASE)_?NAME|(?:REDIS|DB)_(?:KEY_)?PREFIX)$/i;
const log = /(?:^|[^a-z])logs?(?:[^a-z]|$)|log(?:file|name)/i;

export class SlotValues {
  readonly #values: readonly SlotValue[];

  constructor(private readonly config: Config) {
    const { env, build, start = [], reset, command, args, suites = [] } = config;
    const commands = [
      build,
      ...start,
      reset,
      ...[{ command, args }, ...suites].map((one) => `${one.command ?? ''} ${one.args.join(' ')}`),
    ];
    const values = [
      ...Object.entries(env).map(([name, value]) => ({ name, value })),
      ...commands.flatMap((text) => valuesIn(text || '')),
    ];
    this.#values = values.filter(({ value }) => value.includes('{slot}'));
  }

  /** A file or a socket whose path, or whose folder's path, has a value in it. */
  coversPath(path: string): boolean {
    return this.#values.some(({ value }) => {
      const part = value
        .replace(/^(?:file|sqlite):\/*|\?.*/g, '')
        .split('/')
        .findLast((one) => one.includes('{slot}'));
      return part !== undefined && path.split('/').some((name) => patternOf(part).test(name));
    });
  }

  /** A service in which each twin has a database of its own, or of which each has its own. */
  coversService(host: string, port: number): boolean {
    return this.#values.some(({ name, value }) => {
      if (/PORT$/i.test(name)) return patternOf(value).test(String(port));
      const address = value.match(/^([\w+:]+):\/\/(?:[^/]*@)?(\[.*\]|[^:/?]*)(?::([^/?]*))?([^?]*)(.*)/);
      if (!address) return databaseName.test(name) && this.#portsOf(name).includes(port);
      const [, scheme = '', ownHost = '', ownPort, path = '', query = ''] = address;
      const separates =
        `${ownHost}${ownPort}${path}`.includes('{slot}') || /[?&](?:schema|db|database)=[^&]*\{slot\}/.test(query);
      const isHost = isLoopback(host) ? isLoopback(ownHost || 'localhost') : patternOf(ownHost).test(host);
      return separates && isHost && patternOf(ownPort ?? String(storePortOf(scheme))).test(String(port));
    });
  }

  /** A client such as `psql`, whose connections no probe sees. */
  coversClient(client: string): boolean {
    if (client === 'the device') return this.#values.some(({ name }) => /device|udid|serial/i.test(name));
    if (client === 'docker')
      return this.#values.some(({ name }) => /^(?:COMPOSE_PROJECT_NAME|p|project_name)$/.test(name));
    const port = storePortOf(client);
    return this.#stores().some(({ name, value }) =>
      port
        ? storePortOf(value.split(':')[0] ?? '') === port ||
          (databaseName.test(name) && this.#portsOf(name).includes(port))
        : isDataFile(value),
    );
  }

  /** What `reset` does cannot be seen. It is each twin's own if it names a value, or if a value names a store. */
  coversReset(): boolean {
    const reset = this.config.reset ?? '';
    const used = [
      ...valuesIn(reset),
      ...this.#values.filter(({ name }) => new RegExp(`\\$\\{?${name}\\b`).test(reset)),
    ];
    const named = used.some(
      ({ name, value }) => value.includes('{slot}') && !log.test(name) && !log.test(basename(value)),
    );
    return named || this.#stores().length > 0;
  }

  #stores(): SlotValue[] {
    return this.#values.filter(({ name, value }) => {
      if (log.test(name) || log.test(basename(value))) return false;
      const scheme = value.match(/^([\w+:]+):\/\//)?.[1];
      if (scheme && storePortOf(scheme)) return /^[^?]*\{slot\}|[?&](?:schema|db|database)=[^&]*\{slot\}/.test(value);
      return (
        databaseName.test(name) ||
        isDataFile(value) ||
        /(?:^|_)(?:DATA|DB|DATABASE|STORE)_(?:FILE|PATH|DIR|PORT)$/i.test(name)
      );
    });
  }

  /** The ports at which the store may be that a variable such as `MYSQL_DATABASE` or `DB_NAME` is about. */
  #portsOf(name: string): number[] {
    const prefix = name.match(/^PG|^.*?(?=_?(?:DATABASE|DB|SCHEMA|NAME|KEY|PREFIX)[A-Z_]*$)/i)?.[0] || 'DB';
    const env = { ...process.env, ...this.config.env };
    const given = Number(env[`${prefix}_PORT`] ?? env[`${prefix}PORT`] ?? env[`${prefix}_DB_PORT`]);
    const usual = storePortOf(prefix);
    return given
      ? [given]
      : usual
        ? [usual]
        : ['postgres', 'mysql', 'mongodb', 'mssql'].flatMap((kind) => storePortOf(kind) ?? []);
  }
}

/** The words of a command, each with the variable or flag before it. */
function valuesIn(command: string): SlotValue[] {
  return [...command.matchAll(/(?:-{1,2}([\w-]+)[= ]|(\w+)=)?["']?([^\s"';&|<>-][^\s"';&|<>]*)/g)].map(
    ([, flag, variable, value = '']) => ({ name: variable ?? flag?.replaceAll('-', '_') ?? '', value }),
  );
}

function isDataFile(value: string): boolean {
  return /\.(?:db|sqlite3?)(?:\?|$)|^(?:file|sqlite):/.test(value);
}

function patternOf(value: string): RegExp {
  const parts = value.split('{slot}').map((part) => part.replace(/[^\w]/g, '\\$&'));
  // SQLite keeps `-wal` and `-journal` files beside its own.
  return new RegExp(`^${parts.join('\\d+')}(?:[-.][a-z]+)?$`);
}
