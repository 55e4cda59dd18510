// In the browser: sends the page's requests, and shows what came of them.
import type { MarksAnswer } from '../protocol.js';

type Result = Pick<MarksAnswer, 'message' | 'refusal'>;

export interface Server {
  /** Undefined if the request failed, which the reviewer has then been told. With a body, it is a POST. */
  ask<Answer extends Result>(path: string, body?: object): Promise<Answer | undefined>;
  /** The same, after the requests that were queued before it. `body` may be changed while it is `lastWaiting`. */
  queue<Answer extends Result>(path: string, body: object | undefined, onAnswer: (answer?: Answer) => void): void;
  lastWaiting(): object | undefined;
  isIdle(): boolean;
  show(result: Result): void;
}

export function connect(): Server {
  const { run } = (document.querySelector('aside') as HTMLElement).dataset;
  const status = document.getElementById('status') as HTMLElement;
  const problem = document.getElementById('problem') as HTMLElement;
  const waiting: { path: string; body?: object; onAnswer(answer: never): void }[] = [];
  let isBusy = false;

  function show({ message, refusal }: Result): void {
    if (!message && !refusal) return;
    status.textContent = message ?? '';
    (problem.firstElementChild as HTMLElement).textContent = refusal ?? '';
    (problem.lastElementChild as HTMLElement).hidden = true;
    problem.hidden = !refusal;
  }

  async function ask<Answer extends Result>(path: string, body?: object): Promise<Answer | undefined> {
    try {
      const response = await fetch(
        `${path}?run=${run}`,
        body && { method: 'POST', body: JSON.stringify(body), keepalive: true },
      );
      const answer: Answer | undefined = response.ok ? await response.json() : undefined;
      show(answer ?? { refusal: await response.text() });
      return answer;
    } catch {
      show({ refusal: 'waylay review has stopped, so nothing is saved. Start it again.' });
      return undefined;
    }
  }

  /** Keys can come faster than answers, and must take effect in their order. */
  async function sendWaiting(): Promise<void> {
    isBusy = true;
    for (let next = waiting.shift(); next; next = waiting.shift())
      next.onAnswer((await ask(next.path, next.body)) as never);
    isBusy = false;
  }

  // A page that is closed or reloaded cannot wait for answers. `keepalive` lets its requests outlive it.
  addEventListener('pagehide', () => {
    for (const { path, body } of waiting.splice(0)) if (body) void ask(path, body);
  });

  return {
    ask,
    show,
    queue(path, body, onAnswer) {
      waiting.push({ path, body, onAnswer });
      if (!isBusy) void sendWaiting();
    },
    lastWaiting: () => waiting.at(-1)?.body,
    isIdle: () => waiting.length === 0,
  };
}
