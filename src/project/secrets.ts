// Finds the secrets in a twin's environment, to keep them out of reports, and the databases that it names.
import { readFileSync } from 'node:fs';
import { parseEnv } from 'node:util';
import glob from 'fast-glob';
import type { Project } from './project.js';

type Variable = readonly [name: string, value: string, source: string];

const secretName =
  /secret|token|passw|pwd$|(?:^|_)pass(?:_|$)|key(?:_|$)|credential|private|auth|salt|dsn|cookie|signature/i;
const shortestSecret = 6;
const databaseUrl =
  /^(?:jdbc:)?(?:postgres(?:ql)?|mysql2?|mariadb|mongodb|rediss?|valkeys?|mssql|sqlserver|libsql|cockroachdb|prisma|neo4j|clickhouse)(?:\+\w+)?:\/\/(?:[^/]*@)?(\[[^\]]*\]|[^:/?,;]+)/i;
const connectionString = /(?:^|;)\s*(?:server|data source)=(?:tcp:)?([\w.-]+)[^;]*;.*\b(?:database|initial catalog)=/i;
const databaseName =
  /(?:^|_)(?:PG|DB|DATABASE|MYSQL|POSTGRES(?:QL)?|MONGO(?:DB)?|REDIS|SUPABASE|TURSO|KV)(?:_REST(?:_API)?)?_?(?:HOST(?:NAME|ADDR)?|UR[LI])$/i;
/** A host by itself, or that of a database which is reached over HTTP. */
const plainHost = /^(?:(?:https?|wss?):\/\/(?:[^/]*@)?(\[[^\]]*\]|[^:/?]+)|([\w.-]+)(?::\d+)?$)/;
const thisMachine = /^(?:(?:.+\.)?localhost|127(?:\.\d+){3}|0\.0\.0\.0|\[?::1?\]?|host\.docker\.internal)$/i;

function variablesOf({ dir, repository, config }: Project): Variable[] {
  const options = {
    dot: true,
    absolute: true,
    suppressErrors: true,
    ignore: ['**/node_modules', '**/.git', '**/*.{example,sample,template}'],
  };
  const files = new Set(
    [dir, repository].flatMap((cwd) => glob.sync('{,*/,*/*/}{.env,.env.*,.dev.vars}', { ...options, cwd })),
  );
  const listed = (source: string, values: object): Variable[] =>
    Object.entries(values).map(([name, value]) => [name, value ?? '', source]);
  const read = (file: string): object => {
    try {
      return parseEnv(
        readFileSync(file, 'utf8')
          .replace(/^\uFEFF/, '')
          .replaceAll('\r', ''),
      );
    } catch {
      return {};
    }
  };
  return [
    ...listed('the environment', process.env),
    ...listed('the config', config.env),
    ...[...files].flatMap((file) => listed(file.slice(repository.length + 1), read(file))),
  ];
}

/** Gives a function that blanks every secret in a text. */
export function redactorFor(project: Project): (text: string) => string {
  const secrets = variablesOf(project).flatMap(([name, value, source]) => {
    const password = value.match(/^[\w+.:-]+:\/\/[^:/]*:([^@]+)@/)?.[1];
    // In a file of settings, a long unbroken value is taken for a secret whatever its name.
    const opaque = source.includes('.') && /^[\w+=-]{16,}$/.test(value);
    const named = secretName.test(name) && name !== 'PWD' && name !== 'OLDPWD' && !/^(?:true|false|\d+)$/.test(value);
    return [password ?? [], named || opaque ? value : []].flat();
  });
  const forms = secrets
    .filter(({ length }) => length >= shortestSecret)
    .flatMap((secret) => [secret, JSON.stringify(secret).slice(1, -1), encodeURIComponent(secret)]);
  const longestFirst = [...new Set(forms)].sort((a, b) => b.length - a.length);
  return (text) => longestFirst.reduce((redacted, secret) => redacted.replaceAll(secret, '[secret]'), text);
}

function databaseHostOf(name: string, value: string): string | undefined {
  const found =
    value.match(databaseUrl) ?? value.match(connectionString) ?? (databaseName.test(name) && value.match(plainHost));
  const host = found ? (found[1] ?? found[2]) : undefined;
  // Neither another variable, which is judged by itself, nor a file is a host.
  return host && !/^\$|\.(?:db|sqlite3?)$/.test(host) ? host : undefined;
}

export function remoteDatabaseWarnings(project: Project): string[] {
  return variablesOf(project).flatMap(([name, value, source]) => {
    const host = databaseHostOf(name, value);
    if (!host || thisMachine.test(host) || source.endsWith('.production')) return [];
    return `${name} in ${source} names a database on ${host}, which is not this machine. Mutants will write to it: make sure that its data can be lost.`;
  });
}
