// Finds the job that runs the project's journeys among its GitHub Actions workflows.
import { join, posix } from 'node:path';
import glob from 'fast-glob';
import { parseDocument } from 'yaml';
import { z } from 'zod';
import { readTextFile } from '../../base/files.js';
import { readManifest } from '../../project/package-json.js';
import { isWithin, repositoryPath } from '../../project/paths.js';
import type { Project } from '../../project/project.js';
import { withFixedValues } from './fixed-values.js';
import { stepSchema, variablesSchema } from './steps.js';

const shared = {
  env: variablesSchema,
  permissions: variablesSchema,
  defaults: z.object({ run: z.object({ shell: z.string(), 'working-directory': z.string() }).partial() }).optional(),
};
const jobSchema = z.looseObject({ ...shared, steps: z.array(stepSchema) });
const workflowSchema = z.looseObject({ ...shared, jobs: z.record(z.string(), z.unknown()) });

export interface JourneyJob {
  /** Such as `e2e in .github/workflows/ci.yml`. */
  readonly name: string;
  /** With the workflow's variables merged in, and each step's shell and folder written out. */
  readonly job: z.output<typeof jobSchema>;
  /** Whether the project already lets any pull request's code run in it. */
  readonly isOpenToPullRequests: boolean;
  /** The index of the step that runs the journeys, and the commands that come before them in that step. */
  readonly step: number;
  readonly commandsBefore: string;
}

const journeyRunner = /\b(playwright\s+test|cypress\s+run|maestro\s+test|wdio|cucumber-js|start-server-and-test)\b/;
const journeyScript = /e2e|end-to-end|journey|acceptance|playwright|cypress|integration/i;
const anyRunner = /\b(vitest|jest|mocha|ava|node\s.*--test)\b/;
const scriptCall =
  /^\s*(?:\w+=\S*\s+)*(?:xvfb-run\s+(?:-\S+\s+)*)?(?:npm|pnpm|yarn|bun|(?:npx\s+)?(?:turbo|nx))\s+(.*)/;
const setUpWord = /install|build|set-?up|seed|migrat|prepare|start|serve|lint|db\b|^ci$|^add$/;

/** End-to-end jobs come first, then those that run any tests. Among equals, the one for this folder, for pull requests, with services. */
export function findJourneyJob(project: Project): JourneyJob | undefined {
  const folder = repositoryPath(project, '.');
  const scripts = readManifest(project.dir).scripts ?? {};
  const ranked = jobsOf(project.repository).flatMap(({ name, job, isOpenToPullRequests }) =>
    job.steps.flatMap((step, index) => {
      const where = posix.normalize(step['working-directory'] ?? '.');
      const script = step.uses?.startsWith('cypress-io/github-action') ? 'cypress run' : (step.run ?? '');
      const commands = script.split(/(?<=[^\\]\n|&&)/);
      const ranks = commands.map((command) => rankOf(command, scripts));
      const best = Math.max(...ranks);
      if (best === 0 || !(isWithin(where, folder) || isWithin(folder, where))) return [];
      const isForProject = folder !== '.' && (where !== '.' || script.includes(posix.basename(folder)));
      const commandsBefore = commands.slice(0, ranks.indexOf(best)).join('').replace(/&&$/, '').trim();
      const rank = 8 * best + 4 * Number(isForProject) + 2 * Number(isOpenToPullRequests) + Number('services' in job);
      return { rank, found: { name, job, isOpenToPullRequests, step: index, commandsBefore } };
    }),
  );
  return ranked.sort((a, b) => b.rank - a.rank)[0]?.found;
}

/** 2 for a command that runs journeys, 1 for one that runs any tests. */
export function rankOf(command: string, scripts: Readonly<Record<string, string>> = {}): number {
  if (/^\s*(#|echo\b)|\b(install|add)\b/.test(command)) return 0;
  const words = command.match(scriptCall)?.[1]?.split(/\s+/) ?? [];
  const names = words.some((word) => setUpWord.test(word)) ? [] : words.filter((word) => !/^-|\//.test(word));
  const called = [command, ...names.map((name) => (Object.hasOwn(scripts, name) ? scripts[name] : ''))].join('\n');
  if (journeyRunner.test(called) || names.some((name) => journeyScript.test(name))) return 2;
  return Number(anyRunner.test(called) || names.some((name) => /^test(:|$)/.test(name)));
}

function jobsOf(repository: string): Pick<JourneyJob, 'name' | 'job' | 'isOpenToPullRequests'>[] {
  const files = glob.sync('.github/workflows/*.{yml,yaml}', { cwd: repository }).sort();
  return files.flatMap((file) => {
    const document = parseDocument(readTextFile(join(repository, file)));
    const workflow = workflowSchema.safeParse(document.errors.length === 0 && document.toJS()).data;
    return Object.entries(workflow?.jobs ?? {}).flatMap(([id, written]) => {
      const job = jobSchema.safeParse(withFixedValues(written, workflow?.on)).data;
      if (!workflow || !job) return [];
      const defaults = { ...workflow.defaults?.run, ...job.defaults?.run };
      const steps = job.steps.map((step) => (step.run === undefined ? step : { ...step, ...defaults, ...step }));
      const merged = { env: { ...workflow.env, ...job.env }, permissions: job.permissions ?? workflow.permissions };
      const isGuarded = /head\.repo|label|event_name|github\.ref/.test(String(job.if));
      const isOpenToPullRequests =
        /"(pull_request|workflow_call)"/.test(JSON.stringify(workflow.on) ?? '') && !isGuarded;
      return { name: `${id} in ${file}`, isOpenToPullRequests, job: { ...job, ...merged, steps } };
    });
  });
}
