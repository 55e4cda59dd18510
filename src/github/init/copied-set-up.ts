// Takes from the project's own end-to-end job what the journeys need: its machine, services, variables and set-up steps.
import { posix } from 'node:path';
import { oneLine } from '../../base/text.js';
import { oldestNode, type Tooling } from '../../project/tooling.js';
import { type JourneyJob, rankOf } from './journey-job.js';
import { installStep, type JobSetUp, nodeSteps, nodeVersionInput, type Step, type Variables } from './steps.js';

/** What only the original job has: other jobs' results, and a matrix or input with no fixed value. */
const unavailable = /(\$\{\{|"if":")[^}]*?(?<![.\w])(needs|matrix|inputs|strategy)\./;
const token = /\b(github\.token|secrets\.GITHUB_TOKEN)\b/i;
const secret = /\bsecrets\.(?!GITHUB_TOKEN\b)/;
const hostedRunner = /^\[?"(ubuntu|macos|windows)-/;
const notSetUp =
  /^actions\/(upload|download)-artifact|^codecov\/|^(npm run|pnpm( run)?|yarn( run)?|bun run) (lint|format|type-?check)\S*$/;
const publishes =
  /^[\w-]+\/[\w-]*(vercel|netlify|deploy)[\w-]*@|\b(netlify|wrangler|flyctl|firebase)\b.*\b(deploy|publish)\b|\bvercel( deploy| --|$)|\b(npm publish|(git|docker) push)\b|\b(npm run|pnpm run|yarn( run)?|bun run) (deploy|release)\b/m;
/** The twin must be the only copy of the app that runs, or the journeys would drive one that has no mutants. */
const startsApp = /^.*\b(npm|npx|pnpm|yarn|bun|node|next|vite)\b.*[^&]&\s*$|^.*\b(pm2 start|wait-on\b.*http).*$/gm;
const installs =
  /\b(npm (ci|i|install|clean-install)|(pnpm|bun) (i|install)|yarn( install| --\S+|$))(?![\w:-])(?! +(-g|--global))/m;

/** `notes` tell the user what was left out. */
export function copySetUp(found: JourneyJob, tooling: Tooling, folder: string): JobSetUp & { notes: string[] } {
  const { job, commandsBefore } = found;
  const notes: string[] = [];
  const { name: _, id: __, ...journeyStep } = job.steps[found.step] ?? {};
  const isWhole = !/^\s*(if|for|while|until|case)\b/m.test(commandsBefore);
  if (!isWhole) notes.push('Left out the commands in the step that runs the journeys. Add any that they need.');
  const before = [
    ...job.steps.slice(0, found.step),
    ...(commandsBefore && isWhole ? [{ ...journeyStep, run: commandsBefore }] : []),
  ];
  const checkout = before.find((step) => step.uses?.startsWith('actions/checkout@') && !step.with?.repository);

  function isAvailable(value: unknown, name: string): boolean {
    const text = JSON.stringify(value) ?? '';
    const isPrivate = secret.test(text) || (name === 'runs-on' && !hostedRunner.test(text));
    const reason = unavailable.test(text)
      ? 'takes a value from another job, a matrix or an input'
      : isPrivate && !found.isOpenToPullRequests && 'that job does not let every pull request use';
    if (reason) notes.push(`Left out ${oneLine(name)}, which ${reason}.`);
    return !reason;
  }
  const available = (all: Variables = {}) => only(all, isAvailable);
  const jobEnv = available(job.env);
  // waylay's jobs may write to pull requests, so a token goes to the set-up and never to the journeys.
  const tokens = only(jobEnv, (value) => token.test(String(value)));
  const withoutTokens = (all: Variables) => only(all, (value) => !token.test(String(value)));

  function adapt(step: Step): Step[] {
    const run = step.run?.replace(startsApp, '').trim();
    if (run !== step.run?.trim())
      notes.push('Left out the start of the app. Give "start" and "url" in the config instead.');
    const isTest = run !== undefined && !run.includes('\n') && !run.includes('&&') && rankOf(run) > 0;
    if (step === checkout || step.if === false || run === '' || isTest || notSetUp.test(step.uses ?? run ?? ''))
      return [];
    const title = `the step "${oneLine(step.name ?? step.uses ?? run ?? '', 50)}"`;
    if (publishes.test(step.uses ?? run ?? '') || step.with?.push) {
      notes.push(`Left out ${title}, which publishes something.`);
      return [];
    }
    if (!isAvailable(step, title)) return [];
    if (run === undefined) return [withSupportedNode(step, tooling)];
    const where = posix.normalize(step['working-directory'] ?? '.');
    const env = { ...tokens, ...step.env };
    return [{ ...step, run, env, 'working-directory': where === folder ? undefined : where }];
  }

  const steps = before.flatMap(adapt);
  const has = (test: RegExp): boolean => steps.some(({ uses, run }) => test.test(uses ?? run ?? ''));
  const hasOwnAction = has(/^\.\/|\/npm-install@/);
  const machine = available({ 'runs-on': job['runs-on'], container: job.container, services: job.services });
  return {
    job: { ...machine, 'runs-on': machine['runs-on'] ?? 'ubuntu-latest', env: withoutTokens(jobEnv) },
    permissions: only(job.permissions ?? {}, (level) => level === 'read'),
    checkout: available(
      only(checkout?.with ?? {}, (_, key) => ['lfs', 'submodules', 'token', 'ssh-key'].includes(key)),
    ),
    steps: [
      // In a container the checkout belongs to another user, and git refuses to read it.
      ...(machine.container ? [{ run: 'git config --global --add safe.directory "$GITHUB_WORKSPACE"' }] : []),
      ...(hasOwnAction || machine.container || has(/^actions\/setup-node@|^jdx\/mise-action@|^volta-cli\//)
        ? []
        : nodeSteps(tooling)),
      ...steps,
      ...(hasOwnAction || has(installs) ? [] : [installStep(tooling, folder)]),
    ],
    env: withoutTokens(available(journeyStep.env)),
    notes: [...new Set(notes)],
  };
}

function withSupportedNode(step: Step, tooling: Tooling): Step {
  const { 'node-version': version, ...inputs } = step.with ?? {};
  const isTooOld = step.uses?.startsWith('actions/setup-node@') && Number.parseInt(String(version), 10) < oldestNode;
  return isTooOld ? { ...step, with: { ...inputs, ...nodeVersionInput(tooling) } } : step;
}

function only(all: Variables, keeps: (value: unknown, key: string) => boolean): Variables {
  return Object.fromEntries(Object.entries(all).filter(([key, value]) => keeps(value, key)));
}
