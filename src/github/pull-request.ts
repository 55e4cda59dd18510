// One pull request, as waylay reads it and writes to it. Requests go one at a time, as GitHub asks.

import { groupBy } from '../base/collections.js';
import { WaylayError } from '../base/errors.js';
import type { Subject } from '../marks/mark.js';
import { gitAnswer } from '../project/git.js';
import { repositoryPath } from '../project/paths.js';
import type { Project } from '../project/project.js';
import type { Address } from './address.js';
import { type Client, hasStatus } from './client.js';
import { type CommentTag, tagOf } from './comment-tags.js';
import { type Author, Permissions } from './permissions.js';

export interface Comment {
  readonly id: number;
  readonly user: Author;
  readonly body?: string;
  readonly created_at: string;
  readonly reactions?: { readonly '+1': number; readonly '-1': number };
}

export interface Reaction {
  readonly user: Author;
  readonly content: string;
  readonly created_at: string;
}

/** waylay's comment on a survivor, and the replies to it. */
export interface Thread {
  readonly subject: Subject;
  readonly first: Comment;
  /** Oldest first. */
  readonly replies: readonly Comment[];
}

export interface LineComment {
  readonly path: string;
  readonly line: number;
  readonly body: string;
}

export interface PullFile {
  readonly filename: string;
  readonly status: string;
  /** Absent where GitHub finds the diff too large to show. */
  readonly patch?: string;
}

const per_page = 100;

/** The one that the address names, or else those of the checked-out commit, which on a push are the merged ones. */
export async function findPullRequests(project: Project, client: Client, address: Address): Promise<PullRequest[]> {
  const { owner, repo, pull } = address;
  const open = (number: number) => new PullRequest(client, address, number, repositoryPath(project, '.'));
  if (pull) return [open(pull)];
  const commit_sha = await gitAnswer(project.dir, 'rev-parse', 'HEAD');
  if (!commit_sha) throw new WaylayError('There is no commit, and so no pull request.', 'Name one with --pr NUMBER.');
  const route = 'GET /repos/{owner}/{repo}/commits/{commit_sha}/pulls';
  const found = await client.paginate(route, { owner, repo, commit_sha, per_page }).catch((error) => {
    if (!hasStatus(error, 422)) throw error;
    throw new WaylayError(
      'GitHub does not have the commit at HEAD.',
      'Push it, or name a pull request with --pr NUMBER.',
    );
  });
  return found.map(({ number }) => open(number));
}

export class PullRequest {
  readonly permissions: Permissions;
  readonly #repository: { owner: string; repo: string };
  readonly #pull: { owner: string; repo: string; pull_number: number };
  readonly #issue: { owner: string; repo: string; issue_number: number };

  constructor(
    private readonly client: Client,
    address: Address,
    readonly number: number,
    /** The project's folder in the repository. */
    readonly project: string,
  ) {
    this.permissions = new Permissions(client, address);
    this.#repository = { owner: address.owner, repo: address.repo };
    this.#pull = { ...this.#repository, pull_number: number };
    this.#issue = { ...this.#repository, issue_number: number };
  }

  async head(): Promise<string> {
    return (await this.client.request('GET /repos/{owner}/{repo}/pulls/{pull_number}', this.#pull)).data.head.sha;
  }

  files(): Promise<PullFile[]> {
    return this.client.paginate('GET /repos/{owner}/{repo}/pulls/{pull_number}/files', { ...this.#pull, per_page });
  }

  async threads(): Promise<Thread[]> {
    const route = 'GET /repos/{owner}/{repo}/pulls/{pull_number}/comments';
    const comments = (await this.client.paginate(route, { ...this.#pull, per_page })).sort((a, b) => a.id - b.id);
    const replies = groupBy(comments, (comment) => comment.in_reply_to_id);
    const threads: Thread[] = [];
    for (const first of comments.filter((comment) => !comment.in_reply_to_id)) {
      const tag = await this.ownTag(first);
      if (tag?.kind === 'survivor') threads.push({ subject: tag.subject, first, replies: replies.get(first.id) ?? [] });
    }
    return threads;
  }

  async reactionsTo({ id, reactions }: Comment): Promise<Reaction[]> {
    if (reactions && reactions['+1'] + reactions['-1'] === 0) return [];
    const route = 'GET /repos/{owner}/{repo}/pulls/comments/{comment_id}/reactions';
    return this.client.paginate(route, { ...this.#repository, comment_id: id, per_page });
  }

  async summary(): Promise<Comment | undefined> {
    const route = 'GET /repos/{owner}/{repo}/issues/{issue_number}/comments';
    for (const comment of await this.client.paginate(route, { ...this.#issue, per_page })) {
      if ((await this.ownTag(comment))?.kind === 'summary') return comment;
    }
    return undefined;
  }

  /** The comment's tag, if waylay posted it for this project. */
  async ownTag({ body, user }: Comment): Promise<CommentTag | undefined> {
    const tag = tagOf(body);
    return tag?.project === this.project && (await this.permissions.mayHavePublished(user)) ? tag : undefined;
  }

  async review(commit: string, body: string, comments: readonly LineComment[]): Promise<void> {
    await this.client.request('POST /repos/{owner}/{repo}/pulls/{pull_number}/reviews', {
      ...this.#pull,
      commit_id: commit,
      event: 'COMMENT',
      body,
      comments: comments.map((comment) => ({ ...comment, side: 'RIGHT' })),
    });
  }

  async reply({ first }: Thread, body: string): Promise<void> {
    const route = 'POST /repos/{owner}/{repo}/pulls/{pull_number}/comments/{comment_id}/replies';
    await this.client.request(route, { ...this.#pull, comment_id: first.id, body });
  }

  async comment(body: string): Promise<void> {
    await this.client.request('POST /repos/{owner}/{repo}/issues/{issue_number}/comments', { ...this.#issue, body });
  }

  async edit({ id }: Comment, body: string): Promise<void> {
    const route = 'PATCH /repos/{owner}/{repo}/issues/comments/{comment_id}';
    await this.client.request(route, { ...this.#repository, comment_id: id, body });
  }
}
