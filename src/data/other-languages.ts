// No probe runs in Python, Go or a migration tool, so the addresses in their code and settings are changed in the copy.
import { basename } from 'node:path';
import { withOwnSqlite } from '../probe/sqlite-files.cjs';
import { parseStoreUrl, storePortOf } from '../probe/store-address.cjs';
import { isUp, withProxyPorts } from '../probe/store-ports.cjs';
import { type RouteSettings, routesOf, type ServerKind, withProxyUrls } from '../probe/store-routes.cjs';
import { CannotCopy } from './store.js';

const source = /\.(?:py|rb|go|php|java|kt|scala|cs|rs|exs?|pl)$/;
const settingsFile =
  /\.(?:ya?ml|toml|ini|cfg|conf|properties|sh|bash)$|(?:^|\/)(?:Makefile|justfile|pom\.xml|appsettings[\w.]*\.json)$/;
const notTheApps = /(?:^|\/)(?:site-packages|vendor|\.github|\.yarn|[^/]*(?:compose|lock)[^/]*\.ya?ml)(?:\/|$)/;

/** A line that imports something: by a keyword, or as a Go path in a block of imports. */
const importLine = /^[ \t]*(?:(?:import|from|require|use|using|gem)\b|(?:\w+ )?"[\w-]+\.\w+\/).*/gm;
const anyDriver =
  /psycopg|asyncpg|pg8000|\bpgx?\b|lib\/pq|postgres|npgsql|sqlalchemy|django|sql\b|redis|jedis|mysql|maria|mongo/i;

/** The drivers that fall back on the usual port whatever the variables say, and the names by which code gives them another. */
const drivers: Readonly<Record<ServerKind, { readonly driver: RegExp; readonly setting: RegExp }>> = {
  postgres: {
    driver: /pg8000|npgsql|tokio_postgres/i,
    setting: /(?:db|database|pg|postgres)_?(?:ur[li]|port|dsn)|ConnectionString/i,
  },
  redis: { driver: /redis|jedis|valkey/i, setting: /(?:redis|valkey|cache|broker)_?(?:ur[li]|port|addr)/i },
  mysql: { driver: /mysql|maria/i, setting: /(?:db|database|mysql|mariadb)_?(?:ur[li]|port|dsn)|ConnectionString/i },
  mongodb: { driver: /mongo|\bmotor\b/i, setting: /(?:db|database|mongo)_?(?:ur[li]|port)|ConnectionString/i },
};

/** A syntax error in each of those languages. Its message names the file, in PHP too. */
const unrunnable = '<?php ) waylay has taken this file out of the twin, since it could write to your own database.\n';

export function isForOtherProgram(path: string): boolean {
  return (source.test(path) || settingsFile.test(path)) && !notTheApps.test(path);
}

export class OtherLanguages {
  /** By the name of each file that was taken out. */
  readonly #refusals = new Map<string, CannotCopy>();

  constructor(private readonly settings: RouteSettings) {}

  /** The same files. One whose driver cannot be led to the copy is made unable to run, which harms no twin that never runs it. */
  withOwnStores(files: ReadonlyMap<string, string>): Map<string, string> {
    const own = new Map([...files].map(([path, text]) => [path, this.#withProxy(path, text)]));
    for (const [kind, { driver, setting }] of Object.entries(drivers)) {
      const port = storePortOf(kind) as number;
      const users = [...files].filter(([path, text]) => source.test(path) && driver.test(importsOf(text)));
      if (users.length === 0 || !this.settings.data.kinds.some((one) => one === kind) || !isUp(port)) continue;
      const proxies = routesOf(this.settings.data).filter((route) => (route.kind ?? kind) === kind);
      const isLed = ([path, text]: [string, string]): boolean =>
        source.test(path) && (setting.test(text) || proxies.some(({ proxyPort }) => text.includes(`${proxyPort}`)));
      if ([...own].some(isLed)) continue;
      for (const [path] of users) {
        own.set(path, unrunnable);
        const why = `${path} leaves its driver to the usual port, where waylay cannot redirect it`;
        const hint = `Write the port, ${port}, where that file connects`;
        this.#refusals.set(basename(path), new CannotCopy(`the store at localhost:${port}`, why, hint));
      }
    }
    return own;
  }

  /** The cause of a failure with this output, if it names a file that was taken out. */
  refusalIn(output: string): CannotCopy | undefined {
    return [...this.#refusals].find(([name]) => output.includes(name))?.[1];
  }

  #withProxy(path: string, text: string): string {
    const { settings } = this;
    // Examples and tests name many servers that are not there, and each would take up a port of the proxy.
    const withUrls = text.replace(/\b[\w+]{1,30}:\/\/[^\s"'`]+/g, (url) => {
      const store = parseStoreUrl(url);
      return store && isUp(store.port) ? withProxyUrls(url, settings) : url;
    });
    const usesStore = source.test(path) ? anyDriver.test(importsOf(text)) : /(?:^|\/)database\.\w+$/.test(path);
    return withProxyPorts(source.test(path) ? withOwnSqlite(withUrls, settings) : withUrls, settings, usesStore);
  }
}

function importsOf(text: string): string {
  return text.match(importLine)?.join('\n') ?? '';
}
