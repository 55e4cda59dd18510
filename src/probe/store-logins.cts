// The logins that a twin has for MySQL and MongoDB. Their protocols hide the password from the proxy, which needs it to copy.
import path = require('node:path');

import { appendFileSync, readFileSync } from './real-disk.cjs';
import type { DataSettings, ServerKind } from './store-routes.cjs';
import { wrap } from './wrap.cjs';

export interface StoreLogin {
  readonly kind: ServerKind;
  /** The server's, or that of the proxy which stands for it. */
  readonly port: number;
  readonly user: string;
  readonly password: string;
  /** MongoDB keeps each user in some database. */
  readonly database?: string;
}

type Folder = Pick<DataSettings, 'dir'>;
const noted = new Set<string>();

export function noteLogin({ dir }: Folder, login: StoreLogin): void {
  const line = `${JSON.stringify(login)}\n`;
  if (login.user && !noted.has(dir + line)) appendFileSync(path.join(dir, 'logins'), line, { mode: 0o600 });
  noted.add(dir + line);
}

export function notedLogins({ dir }: Folder): StoreLogin[] {
  const lines = readFileSync(path.join(dir, 'logins'), { encoding: 'utf8', flag: 'a+' }).split('\n');
  return [...new Set(lines)].filter(Boolean).map((line) => JSON.parse(line));
}

export function noteLoginInUrl(data: Folder, kind: ServerKind, port: number, text: string): void {
  if ((kind !== 'mysql' && kind !== 'mongodb') || !URL.canParse(text) || /\$|%(?![\da-f]{2})/i.test(text)) return;
  const { username, password, pathname, searchParams } = new URL(text);
  const database = kind === 'mongodb' ? (searchParams.get('authSource') ?? (pathname.slice(1) || 'admin')) : undefined;
  noteLogin(data, { kind, port, user: decodeURIComponent(username), password: decodeURIComponent(password), database });
}

/** Called for each module that has been loaded. These are the ones in which the drivers read their options. */
export function watchLogins(file: string, module: { exports: object }, data: Folder): void {
  if (/\/node_modules\/mysql2?\/lib\/connection_?config\.js$/i.test(file)) {
    module.exports = new Proxy(module.exports as new () => StoreLogin, {
      construct(Config, args, newTarget) {
        const config: StoreLogin = Reflect.construct(Config, args, newTarget);
        noteLogin(data, {
          kind: 'mysql',
          port: Number(config.port),
          user: config.user,
          password: config.password ?? '',
        });
        return config;
      },
    });
  }
  if (file.endsWith('/node_modules/mongodb/lib/connection_string.js')) {
    wrap(module.exports, 'parseOptions', (proceed, args) => {
      const options = proceed(...args) as { credentials?: Record<string, string>; hosts: { port: number }[] };
      const { username: user = '', password = '', source: database } = options.credentials ?? {};
      for (const { port } of options.hosts) noteLogin(data, { kind: 'mongodb', port, user, password, database });
      return options;
    });
  }
}
