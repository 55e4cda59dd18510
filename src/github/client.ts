// Octokit, made to wait out rate limits and to say in plain words why GitHub refused.
import { setTimeout } from 'node:timers/promises';
import { Octokit } from '@octokit/core';
import { paginateRest } from '@octokit/plugin-paginate-rest';
import { messageOf, WaylayError } from '../base/errors.js';
import { duration, oneLine } from '../base/text.js';
import type { Address } from './address.js';

const PagingOctokit = Octokit.plugin(paginateRest);
export type Client = InstanceType<typeof PagingOctokit>;

const mostRetries = 3;
const longestWaitMs = 5 * 60_000;
const timeoutMs = 60_000;

interface Failure {
  readonly status?: number;
  readonly request?: { readonly method: string };
  readonly response?: { readonly headers: Readonly<Record<string, string | undefined>> };
}

/** GitHub answered with an error that waiting would not cure. */
export class GitHubError extends WaylayError {
  constructor(
    readonly status: number,
    readonly wasWrite: boolean,
    cause: string,
  ) {
    super(cause, remedies[status] ?? 'Run the command again: it posts nothing twice.');
  }
}

const remedies: Readonly<Record<number, string>> = {
  401: 'Check that the token is right, and has not expired.',
  403: 'Give the token access to pull requests: `pull-requests: write` to publish, or `read` to sync.',
  404: 'Check the repository and the number of the pull request, and that the token may read them.',
};

export function hasStatus(error: unknown, ...statuses: number[]): error is GitHubError {
  return error instanceof GitHubError && statuses.includes(error.status);
}

export function connect({ apiUrl, token }: Address, onWait: (note: string) => void): Client {
  const client = new PagingOctokit({ auth: token, baseUrl: apiUrl, userAgent: 'waylay' });
  client.hook.wrap('request', async (request, options) => {
    for (let retries = 0; ; retries++) {
      try {
        // Octokit's inner hooks hold this object, so it is changed in place and not copied.
        options.request = { ...options.request, signal: AbortSignal.timeout(timeoutMs) };
        return await request(options);
      } catch (error) {
        const failure = error as Failure;
        const limited = rateLimitMs(failure, messageOf(error));
        // A write that failed may have happened all the same, so only one that was turned away is sent again.
        const isTemporary = options.method === 'GET' && (failure.status ?? 500) >= 500;
        const ms = limited ?? (isTemporary ? 250 * 2 ** retries : Infinity);
        const cause = oneLine(messageOf(error).replaceAll(token, '***'), 400);
        if (ms > longestWaitMs || retries === mostRetries) throw explain(failure, cause, limited, apiUrl);
        if (limited !== undefined) onWait(`GitHub's rate limit was reached. Waiting ${duration(ms)}.`);
        await setTimeout(ms);
      }
    }
  });
  return client;
}

/** How long GitHub wants a client to wait, if this failure is a rate limit. */
function rateLimitMs({ status, response }: Failure, message: string): number | undefined {
  if (!response || (status !== 403 && status !== 429)) return undefined;
  const { 'retry-after': after, 'x-ratelimit-remaining': remaining, 'x-ratelimit-reset': reset } = response.headers;
  if (Number(after) >= 0) return Number(after) * 1000;
  if (remaining === '0' && Number(reset) > 0) return Math.max(0, Number(reset) * 1000 - Date.now()) + 1000;
  return status === 429 || /rate limit/i.test(message) ? 60_000 : undefined;
}

function explain(failure: Failure, cause: string, limitedMs: number | undefined, apiUrl: string): WaylayError {
  if (limitedMs !== undefined) {
    const remedy = `Run the command again in ${duration(limitedMs)}: it posts nothing twice.`;
    return new WaylayError("GitHub's rate limit is used up.", remedy);
  }
  const { status, request, response } = failure;
  if (response && status)
    return new GitHubError(status, request?.method !== 'GET', `GitHub answered ${status}: ${cause}`);
  return new WaylayError(
    `${new URL(apiUrl).host} cannot be reached: ${cause}`,
    'Check the network and GITHUB_API_URL.',
  );
}
