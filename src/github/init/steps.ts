// The parts of a GitHub Actions job, and the steps that set one up for a project that has no job to start from.
import { posix } from 'node:path';
import { z } from 'zod';
import type { Tooling } from '../../project/tooling.js';

export const variablesSchema = z.record(z.string(), z.unknown()).optional().catch(undefined);

export const stepSchema = z.looseObject({
  name: z.coerce.string().optional(),
  uses: z.string().optional(),
  run: z.coerce.string().optional(),
  with: variablesSchema,
  env: variablesSchema,
  'working-directory': z.string().optional(),
});

export type Step = z.output<typeof stepSchema>;
export type Variables = Readonly<Record<string, unknown>>;

/** What each of waylay's jobs needs before it can run the journeys. */
export interface JobSetUp {
  /** Keys of the job itself, such as `runs-on`, `services` and `env`. */
  readonly job: Variables;
  /** Permissions to read, such as that for packages. */
  readonly permissions: Variables;
  /** Inputs of the checkout. */
  readonly checkout: Variables;
  readonly steps: readonly Step[];
  /** The variables of the step that runs the journeys. */
  readonly env: Variables;
}

export function expression(text: string): string {
  return `\${{ ${text} }}`;
}

export function nodeSteps(tooling: Tooling): Step[] {
  const { installer, root, pinned, pnpmVersion } = tooling;
  const pnpm = pinned ? { package_json_file: posix.join(root, 'package.json') } : { version: pnpmVersion };
  return [
    ...(installer === 'bun' ? [{ uses: 'oven-sh/setup-bun@v2' }] : []),
    ...(installer === 'pnpm' ? [{ uses: 'pnpm/action-setup@v4', with: pnpm }] : []),
    { uses: 'actions/setup-node@v5', with: { ...nodeVersionInput(tooling), 'package-manager-cache': false } },
    ...(installer === 'yarn' && pinned
      ? [{ run: 'npm install --global --force corepack@0.34 && corepack enable' }]
      : []),
  ];
}

export function nodeVersionInput({ nodeVersionFile, nodeVersion }: Tooling): Variables {
  return nodeVersionFile ? { 'node-version-file': nodeVersionFile } : { 'node-version': nodeVersion };
}

/** `folder` is the project's, in which the workflow runs its commands by default. */
export function installStep({ install, root }: Tooling, folder: string): Step {
  return { run: install, ...(root !== folder && { 'working-directory': root }) };
}

export function defaultSetUp(tooling: Tooling, folder: string): JobSetUp {
  const playwright = ['@playwright/test', 'playwright'].find(tooling.dependsOn);
  const browsers = playwright ? [{ run: `${tooling.programOf(playwright, 'playwright')} install --with-deps` }] : [];
  const steps = [...nodeSteps(tooling), installStep(tooling, folder), ...browsers];
  return { job: { 'runs-on': 'ubuntu-latest' }, permissions: {}, checkout: {}, steps, env: {} };
}
