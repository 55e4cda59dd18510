// Anyone may comment on a pull request. This says whose votes count, and whose comments may be waylay's own.
import type { Address } from './address.js';
import { type Client, hasStatus } from './client.js';

/** Null for a deleted account. */
export type Author = { readonly login: string; readonly type?: string } | null;

export class Permissions {
  readonly #writers = new Map<string, boolean>();
  #self?: Promise<string | undefined>;

  constructor(
    private readonly client: Client,
    private readonly address: Address,
  ) {}

  async canWrite(author: Author): Promise<boolean> {
    if (!author || isApp(author)) return false;
    const known = this.#writers.get(author.login) ?? (await this.#askFor(author.login));
    this.#writers.set(author.login, known);
    return known;
  }

  /** A comment that looks like waylay's is believed only from an installed app, the token's owner or a writer. */
  async mayHavePublished(author: Author): Promise<boolean> {
    if (!author || isApp(author)) return author !== null;
    this.#self ??= this.client.request('GET /user').then(({ data }) => data.login, ignoring(401, 403, 404));
    return author.login === (await this.#self) || ((await this.canWrite(author).catch(ignoring(403))) ?? false);
  }

  async #askFor(username: string): Promise<boolean> {
    const { owner, repo } = this.address;
    const answer = await this.client
      .request('GET /repos/{owner}/{repo}/collaborators/{username}/permission', { owner, repo, username })
      .catch(ignoring(404));
    return ['admin', 'maintain', 'write'].includes(answer?.data.permission ?? 'none');
  }
}

function isApp({ login, type }: NonNullable<Author>): boolean {
  return type === 'Bot' || login.endsWith('[bot]');
}

function ignoring(...statuses: number[]): (error: unknown) => undefined {
  return (error) => {
    if (!hasStatus(error, ...statuses)) throw error;
    return undefined;
  };
}
