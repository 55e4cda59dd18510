// Which GitHub, repository and pull request are meant, from flags, the Actions environment or the git remote.
import { readFileSync } from 'node:fs';
import { z } from 'zod';
import { WaylayError } from '../base/errors.js';
import { oneLine } from '../base/text.js';
import { gitAnswer } from '../project/git.js';
import type { Project } from '../project/project.js';

export interface Address {
  readonly apiUrl: string;
  readonly token: string;
  readonly owner: string;
  readonly repo: string;
  /** If it is not known, the pull requests of the commit are meant. */
  readonly pull?: number;
}

export interface AddressFlags {
  readonly repo?: string;
  readonly pr?: number;
}

const numbered = z.object({ number: z.int() });
const eventSchema = z.union([
  z.object({ pull_request: numbered }).transform((event) => event.pull_request),
  z.object({ issue: numbered.extend({ pull_request: z.object({}) }) }).transform((event) => event.issue),
]);

export async function findAddress(project: Project, flags: AddressFlags): Promise<Address> {
  const { env } = process;
  const token = (env.GITHUB_TOKEN || env.GH_TOKEN)?.trim();
  if (!token || !/^[!-~]+$/.test(token)) {
    throw new WaylayError(
      token ? 'The GitHub token holds characters that no token has.' : 'There is no GitHub token.',
      'Set GITHUB_TOKEN or GH_TOKEN to one. In a workflow, give the step `github.token`.',
    );
  }
  const apiUrl = (env.GITHUB_API_URL || 'https://api.github.com').replace(/\/+$/, '');
  if (!URL.canParse(apiUrl) || !/^https?:/i.test(apiUrl)) {
    throw new WaylayError('GITHUB_API_URL is not an HTTP address.', 'Write it as https://HOST/api/v3, or unset it.');
  }
  const name = flags.repo || env.GITHUB_REPOSITORY || (await nameOfOrigin(project, apiUrl));
  const [, owner, repo] = name?.match(/^([\w-]+)\/([\w.-]+)$/) ?? [];
  if (!owner || !repo) {
    throw new WaylayError(
      name ? `"${oneLine(name)}" is not the name of a repository.` : 'The GitHub repository is not known.',
      'Name it with --repo OWNER/NAME.',
    );
  }
  return { apiUrl, token, owner, repo, pull: flags.pr ?? pullOfEvent() };
}

/** Only a remote on the API's own host counts: its token must not go to another. */
async function nameOfOrigin({ dir }: Project, apiUrl: string): Promise<string | undefined> {
  const remote = await gitAnswer(dir, 'remote', 'get-url', 'origin');
  const [, host, name] = remote?.match(/([\w.-]+)(?::\d+)?[:/]([\w-]+\/[\w.-]+?)(?:\.git)?\/?$/) ?? [];
  return host?.toLowerCase() === new URL(apiUrl).hostname.replace(/^api\./, '') ? name : undefined;
}

function pullOfEvent(): number | undefined {
  const { GITHUB_EVENT_PATH = '', GITHUB_REF = '' } = process.env;
  try {
    return eventSchema.parse(JSON.parse(readFileSync(GITHUB_EVENT_PATH, 'utf8'))).number;
  } catch {
    return Number(GITHUB_REF.match(/^refs\/pull\/(\d+)\//)?.[1]) || undefined;
  }
}
