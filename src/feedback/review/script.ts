// What the review page adds in the browser: marking, undoing, and keeping the lesson up to date.
import type { Word } from '../mark.js';
import type { Standing } from './session.js';

/** Sent to the page as text, so it uses nothing outside itself. */
function review(): void {
  const cards = [...document.querySelectorAll<HTMLElement>('.card:has(.marking)')];
  const [tally, said, trouble, lesson] = ['tally', 'said', 'trouble', 'lesson'].map((id) =>
    document.getElementById(id),
  ) as [HTMLElement, HTMLElement, HTMLElement, HTMLElement];
  const undo = document.getElementById('undo') as HTMLButtonElement;
  const progress = document.getElementById('progress') as HTMLProgressElement;
  /** Keys can come faster than answers, and must take effect in their order. */
  let queue = Promise.resolve();
  let lessonsWanted = 0;

  // Methods, since some loaders wrap a named function in a call that the page would lack.
  const page = {
    async ask(path: string, body?: object): Promise<Response> {
      const response = await fetch(path, body && { method: 'POST', body: JSON.stringify(body) }).catch(() => {
        throw new Error('waylay review has stopped, so nothing is saved. Start it again.');
      });
      if (!response.ok) throw new Error(await response.text());
      return response;
    },
    complain(error: Error) {
      trouble.textContent = error.message;
      trouble.hidden = false;
    },
    send(path: string, body: object | undefined, then: (standing: Standing) => void) {
      queue = queue
        .then(async () => {
          const standing: Standing = await (await page.ask(path, body)).json();
          trouble.hidden = true;
          page.draw(standing);
          then(standing);
          page.teach().catch(page.complain);
        })
        .catch(page.complain);
    },
    /** A lesson can take a while, so marks that come meanwhile share the next one. */
    async teach() {
      if (lessonsWanted++ > 0) return;
      lesson.ariaBusy = 'true';
      try {
        for (let shown = 0; shown < lessonsWanted; ) {
          shown = lessonsWanted;
          lesson.innerHTML = await (await page.ask('lesson')).text();
        }
      } finally {
        lessonsWanted = 0;
        lesson.ariaBusy = 'false';
      }
    },
    async learn() {
      lesson.innerHTML = await (await page.ask('learn', {})).text();
      said.textContent = 'Written. Commit .waylay/ to keep it.';
      lesson.focus();
    },
    draw({ marks, canUndo }: Standing) {
      for (const card of cards) {
        const { word = '', reason = '' } = marks[page.idOf(card)] ?? {};
        // A reason that is being typed elsewhere must stay.
        if (card.dataset.reason !== reason) page.reasonOf(card).value = reason;
        Object.assign(card.dataset, { mark: word, reason });
        for (const button of card.querySelectorAll<HTMLElement>('[data-word]')) {
          button.ariaPressed = String(button.dataset.word === word);
        }
      }
      const due = cards.filter(page.isDue);
      progress.max = Math.max(1, due.length);
      progress.value = due.filter((card) => card.dataset.mark).length;
      tally.textContent = `${progress.value} of ${due.length} marked`;
      undo.disabled = !canUndo;
    },
    idOf: (card: HTMLElement) => card.id.slice('mutant-'.length),
    placeOf: (card: HTMLElement) => card.querySelector('h3')?.textContent,
    reasonOf: (card: HTMLElement) => card.querySelector('input') as HTMLInputElement,
    isDue: (card: HTMLElement) => !card.closest('#suppressed'),
    focus(card: HTMLElement) {
      card.focus({ preventScroll: true });
      card.scrollIntoView({ block: 'nearest' });
    },
    mark(card: HTMLElement, word: Word | undefined) {
      const later = cards.slice(cards.indexOf(card) + 1).filter((other) => !other.hidden && !other.dataset.mark);
      const next = word && later.find((other) => page.isDue(other) === page.isDue(card));
      if (next) page.focus(next);
      page.send('mark', { id: page.idOf(card), word, reason: page.reasonOf(card).value }, () => {
        said.textContent = `${page.placeOf(card)} is ${word ?? 'no longer marked'}.`;
      });
    },
    undo() {
      page.send('undo', {}, ({ undone }) => {
        const card = cards.find((one) => page.idOf(one) === undone);
        said.textContent = card ? `Undid the last word on ${page.placeOf(card)}.` : 'There is nothing to undo.';
        if (card) page.focus(card);
      });
    },
    leaveReason(card: HTMLElement, keep: boolean) {
      const word = card.dataset.mark as Word | '';
      if (!keep) page.reasonOf(card).value = card.dataset.reason ?? '';
      card.focus();
      if (keep && word) page.mark(card, word);
    },
  };

  // A marked card unfolds while it has the focus, which would move a control from under the pointer in mid-click.
  document.addEventListener('mousedown', (event) => {
    if (event.target instanceof Element && event.target.closest('button, a, summary')) event.preventDefault();
  });
  document.addEventListener('click', ({ target }) => {
    const button = target instanceof Element ? target.closest('button') : null;
    const card = button?.closest<HTMLElement>('.card');
    if (button === undo) page.undo();
    if (button?.id === 'learn') queue = queue.then(page.learn).catch(page.complain);
    if (card && button?.dataset.word)
      page.mark(card, button.ariaPressed === 'true' ? undefined : (button.dataset.word as Word));
  });
  document.addEventListener('keydown', (event) => {
    const { key, target } = event;
    if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing || !(target instanceof Element)) return;
    const card = cards.find((one) => one.contains(target));
    if (target.matches('input')) {
      if (card && (key === 'Enter' || key === 'Escape')) page.leaveReason(card, key === 'Enter');
      return;
    }
    // A key that is held down would mark card after card unseen.
    if (event.repeat) return;
    if (key === 'z') page.undo();
    else if (card && key === 'p') page.mark(card, 'productive');
    else if (card && key === 'u') page.mark(card, 'unproductive');
    else if (card && key === 'w') page.mark(card, undefined);
    else if (card && key === 'r') page.reasonOf(card).focus();
    else return;
    event.preventDefault();
  });
  page.send('marks', undefined, () => {
    const first = cards.find((card) => page.isDue(card) && !card.dataset.mark);
    if (first && document.activeElement === document.body) page.focus(first);
  });
}

export const script = `(${review})();`.replaceAll('\r\n', '\n');
