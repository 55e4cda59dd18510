// What `waylay.config.*` may say. Every key is optional.
import { z } from 'zod';

export const runnerNames = [
  'playwright',
  'webdriverio',
  'cypress',
  'vitest',
  'jest',
  'mocha',
  'ava',
  'cucumber',
  'node',
  'maestro',
  'command',
] as const;
export type RunnerName = (typeof runnerNames)[number];

export const gates = ['survived', 'unreached', 'inconclusive', 'not-run'] as const;
export type Gate = (typeof gates)[number];

const text = z.string().min(1);
const oneOrMany = <T extends z.ZodType>(item: T) =>
  z.union([item.transform((one) => [one]), z.array(item)]) as z.ZodType<z.output<T>[], z.input<T> | z.input<T>[]>;

const suiteKeys = {
  /** The script of package.json that runs the suite. With `false`, the runner starts without any. */
  script: z.union([text, z.literal(false)]).optional(),
  /** Arguments for the runner's own command line, such as `['--config', 'e2e.config.ts']`. */
  args: z.array(z.string()).default([]),
  /** The command runner's shell command. `{journey}` stands for one file of `journeys`. */
  command: text.optional(),
  /** Globs of journey files, for the command runner and Maestro. */
  journeys: oneOrMany(text).optional(),
  /** A JUnit XML file that the command writes, read for failure messages. */
  junit: text.optional(),
  /** Exit statuses of the command that mean failed infrastructure. */
  infrastructureStatuses: z.array(z.int()).default([]),
};

const suiteSchema = z.strictObject({ runner: z.enum(runnerNames), ...suiteKeys });

const namedCheck = z.strictObject({ name: text.optional(), command: text });
/** Commands, commands with names, or commands by name. */
const checksSchema = z
  .union([z.array(z.union([text, namedCheck])), z.record(text, text)])
  .transform((given) =>
    Array.isArray(given)
      ? given.map((check) => (typeof check === 'string' ? { command: check } : check))
      : Object.entries(given).map(([name, command]) => ({ name, command })),
  )
  .transform((checks: z.output<typeof namedCheck>[]) =>
    checks.map(({ name, command }) => ({ name: name ?? command, command })),
  );

export const configSchema = z.strictObject({
  runner: z.enum(runnerNames).optional(),
  ...suiteKeys,
  /** Several suites in one run, in place of the keys above. */
  suites: z.array(suiteSchema).min(1).optional(),

  /** Builds the twin. `false` stops waylay from running the project's `build` script by itself. */
  build: z.union([text, z.literal(false)]).optional(),
  /** Starts the twin, for suites that expect the app to be up. */
  start: oneOrMany(text).optional(),
  /** Answers once the twin is ready. */
  url: oneOrMany(text).optional(),
  /** Puts state outside the twin, such as a database, back as a run expects to find it. */
  reset: text.optional(),
  /** Added to the environment of every command. */
  env: z.record(z.string(), z.string()).default({}),
  /** Hosts whose data may be lost, and that a mutant may reach. `*.example.com` stands for every name that ends so. */
  allowHosts: oneOrMany(
    z
      .string()
      .toLowerCase()
      .regex(/^(?:(?:\*\.)?[\w.-]+|[\da-f]*:[\da-f]*:[\da-f:]*)$/, 'must be a host name, with no scheme or port'),
  ).default([]),
  /** Globs, from the top of the repository, of large folders that the twin does not need. */
  skipCopy: oneOrMany(text).default([]),

  /** Globs of files that get no mutants. */
  exclude: oneOrMany(text).default([]),
  /** Ids of built-in rules to turn off. */
  disableRules: z.array(text).default([]),
  /** The twin's data may be destroyed, so the conditions of updates and deletes may be weakened. */
  disposableData: z.boolean().default(false),

  /** The project's other checks, such as its type check, lint and unit tests, for `--checks`. */
  checks: checksSchema.optional(),

  /** Access logs and analytics exports: files, folders or globs. */
  traffic: oneOrMany(text).default([]),
  /** Routes that waylay cannot find by itself, such as `/blog/:slug`. */
  routes: oneOrMany(z.string().startsWith('/')).default([]),

  /** No journey depends on state that another leaves, so a killer need not be tried behind the journeys before it. */
  independentJourneys: z.boolean().default(false),
  workers: z.int().min(1).max(64).optional(),
  failOn: z.array(z.enum(gates)).default([]),
});

/** What a user writes. */
export type UserConfig = z.input<typeof configSchema>;
/** The same, checked and with its defaults. */
export type Config = z.output<typeof configSchema>;
export type SuiteConfig = z.output<typeof suiteSchema> & {
  /** How many earlier suites of the run have the same runner and folder. */
  readonly nth?: number;
  /** Its `args` go after the script's, and not in their place. */
  readonly addsArgs?: boolean;
};
