// Finds the calls of waylay in the project's CI, and tells whether a failure of one stops a pull request.
import { join } from 'node:path';
import glob from 'fast-glob';
import { parseDocument } from 'yaml';
import { readTextFile } from '../base/files.js';
import { printable } from '../base/text.js';
import { readManifest } from '../project/package-json.js';
import type { Project } from '../project/project.js';
import { type Finding, failed, notMeasured, passed } from './point.js';

export interface CiCall {
  readonly file: string;
  /** Such as `evidence`. */
  readonly command: string;
  readonly flags: string;
  /** Why it cannot stop a pull request, if it cannot. */
  readonly flaw?: string;
}

const ciFiles = [
  '.github/workflows/*.{yml,yaml}',
  '{.gitlab-ci,azure-pipelines,bitbucket-pipelines,.travis}.{yml,yaml}',
  '{.circleci,.buildkite}/*.{yml,yaml}',
];
const commandKey = /^(?:run|script|commands?|bash)$/;
const waylayCall = /^(?!\s*(?:#|echo\b)).*?\bwaylay(?:@\S+)?\s+(?:--\s+)?(evidence|run|verify)\b(.*)/;
const scriptCall = /\b(?:npm|pnpm|yarn|bun)\s+(?:run\s+)?([\w:.-]+)(?:\s+--(?=\s))?/g;
const mayFail = ['continue-on-error', 'continueOnError', 'allow_failure', 'soft_fail'];

/** Undefined if the repository has no CI file that waylay can read. */
export function findCiCalls({ dir, repository }: Pick<Project, 'dir' | 'repository'>): CiCall[] | undefined {
  const files = glob.sync(ciFiles, { cwd: repository }).sort();
  const scripts = new Map(Object.entries({ ...readManifest(repository).scripts, ...readManifest(dir).scripts }));

  function callsIn(file: string, value: unknown, key: string, inherited: string | undefined): CiCall[] {
    if (Array.isArray(value)) return value.flatMap((item) => callsIn(file, item, key, inherited));
    if (typeof value === 'object' && value) {
      const flaw = inherited ?? flawOf(value as Record<string, unknown>);
      return Object.entries(value).flatMap(([name, held]) => callsIn(file, held, name, flaw));
    }
    if (typeof value !== 'string' || !commandKey.test(key)) return [];
    const text = value.replaceAll('\\\n', ' ').replace(scriptCall, (call, name) => scripts.get(name) ?? call);
    return text.split('\n').flatMap((line) => {
      const [, command, flags = ''] = line.match(waylayCall) ?? [];
      const isDropped = /\|\|(?!.*\bexit\s+[^0\s])|;\s*(?:true|exit 0)\b/.test(flags.replace(/\$\{\{.*?\}\}/g, ''));
      return command
        ? { file, command, flags, flaw: inherited ?? (isDropped ? 'the command ignores its exit status' : undefined) }
        : [];
    });
  }

  const calls = files.flatMap((file) => {
    const document = parseDocument(readTextFile(join(repository, file)), { merge: true });
    const workflow = document.errors.length === 0 ? document.toJS() : undefined;
    const isForPullRequests =
      !file.startsWith('.github/') ||
      /"(?:pull_request\w*|merge_group|workflow_call)"/.test(JSON.stringify(workflow?.on) ?? '');
    return callsIn(file, workflow, '', isForPullRequests ? undefined : 'it does not run on pull requests');
  });
  return files.length > 0 ? calls : undefined;
}

function flawOf(holder: Record<string, unknown>): string | undefined {
  const key = mayFail.find((name) => holder[name] && holder[name] !== 'false');
  if (key) return `it has ${key}`;
  const isOff = /^(?:\$\{\{\s*)?false\b|^github\.event_name == '(?!pull_request)\w+'$/.test(String(holder.if));
  return isOff || holder.when === 'manual' ? 'it does not run on pull requests' : undefined;
}

const addEvidence =
  'Add the step `npx waylay evidence --trusted "origin/$GITHUB_BASE_REF"` for pull requests, and make its job required.';
const noCi = notMeasured('The repository has no CI file that waylay reads.', addEvidence);

export function enforcesEvidence(calls: readonly CiCall[] | undefined): Finding {
  if (!calls) return noCi;
  const own = calls.filter(({ command }) => command === 'evidence');
  const call = own.find(({ flaw }) => !flaw) ?? own[0];
  if (!call) return failed('No CI job runs `waylay evidence`.', addEvidence);
  const runs = `${printable(call.file)} runs \`waylay evidence\``;
  if (call.flaw) return failed(`${runs}, but ${call.flaw}.`, 'Let it fail the job of each pull request.');
  return passed(`${runs}, and fails with it. Whether that job is required is a setting that waylay cannot see.`);
}

export function guardsVerifier(calls: readonly CiCall[] | undefined): Finding {
  if (!calls) return noCi;
  const judging = calls.filter(({ command, flags }) => command !== 'verify' && !/--map\b/.test(flags));
  // A ref that the change itself supplies protects nothing.
  const trusted = judging.find(
    ({ flags, flaw }) => !flaw && /--trusted[= ]+(?!["']?(?:HEAD|\.|\$GITHUB_SHA)["']?(?:\s|$))\S/.test(flags),
  );
  if (trusted)
    return passed(
      `${printable(trusted.file)} takes the journeys and their config from --trusted, and not from the change.`,
    );
  return failed(
    'No CI job judges a pull request with --trusted, so a change can edit the journeys that judge it.',
    'Give `waylay evidence` the flag --trusted with the target branch.',
  );
}
