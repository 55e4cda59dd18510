// In the browser: sends a reviewer's changes, and shows on each card what its mark's file says.
import type { MarkChange, MarksAnswer } from '../protocol.js';
import type { RulesPanel } from './rules-panel.js';
import type { Server } from './server.js';

export interface Card {
  readonly id: string;
  readonly element: HTMLElement;
  readonly field: HTMLInputElement;
  /** Whether it counts in the tally. A suppressed mutant does not. */
  readonly isDue: boolean;
  /** The mark as it will be once the requests under way are done. */
  isMarked: boolean;
  expectedReason: string;
  /** The file's reason, when the reviewer last saw it. */
  seenReason: string;
  /** The field holds text that could not be sent: there is no mark to hold it yet, or the server refused. */
  isUnsaved: boolean;
}

export interface Cards {
  readonly all: readonly Card[];
  /** Sends a word, what has been typed in the field, or both. */
  change(card: Card, word?: MarkChange['word'], wholeHole?: boolean): void;
  discardUnsaved(card: Card): void;
  undo(onUndone: (card: Card) => void): void;
  /** Reads the files again. */
  refresh(onRead?: () => void): void;
}

export function createCards(server: Server, rules: RulesPanel): Cards {
  const progress = document.getElementById('progress') as HTMLProgressElement;
  const overwrite = document.getElementById('overwrite') as HTMLButtonElement;
  const all = [...document.querySelectorAll<HTMLElement>('.marking')].map((controls): Card => {
    const [id, element] = [controls.dataset.mutant as string, controls.closest('article') as HTMLElement];
    const field = controls.querySelector('input') as HTMLInputElement;
    const card = { id, element, field, isDue: !element.closest('#suppressed'), isMarked: false };
    const { text = '', seenReason = '' } = JSON.parse(sessionStorage.getItem(id) ?? '{}');
    field.value = text;
    return { ...card, seenReason, expectedReason: seenReason, isUnsaved: text !== '' };
  });

  /** Text that no file holds yet is kept by the tab, so that it outlives a reload. */
  function setUnsaved(card: Card, isUnsaved: boolean): void {
    card.isUnsaved = isUnsaved;
    card.element.classList.toggle('unsaved', isUnsaved && card.field.value !== '');
    if (!isUnsaved) sessionStorage.removeItem(card.id);
    else sessionStorage.setItem(card.id, JSON.stringify({ text: card.field.value, seenReason: card.seenReason }));
  }

  function drawCard(card: Card, { word, reason = '' }: Partial<MarksAnswer['marks'][string]> = {}): void {
    const { element, field } = card;
    if (element.dataset.mark !== (word ?? '')) {
      element.dataset.mark = word ?? '';
      for (const button of element.querySelectorAll<HTMLElement>('[data-word]')) {
        if (button.dataset.word === 'withdraw') button.ariaDisabled = String(!word);
        else button.ariaPressed = String(button.dataset.word === word);
      }
    }
    // While changes are waiting, this answer is older than what the reviewer has typed.
    if (!server.isIdle()) return;
    card.isMarked = word !== undefined;
    if (card.isUnsaved) setUnsaved(card, field.value.trim() !== reason);
    if (card.isUnsaved) return;
    if (field.value.trim() !== reason) field.value = reason;
    [card.seenReason, card.expectedReason] = [reason, reason];
  }

  function draw(answer: MarksAnswer | undefined): void {
    if (!answer) return;
    for (const card of all) drawCard(card, answer.marks[card.id]);
    const due = all.filter(({ isDue }) => isDue);
    const marked = due.filter(({ id }) => answer.marks[id]).length;
    Object.assign(progress, { max: Math.max(1, due.length), value: marked });
    (document.getElementById('tally') as HTMLElement).textContent =
      `${marked.toLocaleString('en')} of ${due.length.toLocaleString('en')} marked`;
    (document.getElementById('undo') as HTMLElement).ariaDisabled = String(!answer.canUndo);
    if (server.isIdle()) void rules.refresh();
  }

  function offerToOverwrite(card: Card, word: MarkChange['word'], theirs: string): void {
    overwrite.hidden = false;
    overwrite.onclick = () => {
      card.expectedReason = theirs;
      change(card, word);
      card.element.focus();
    };
  }

  function change(card: Card, word?: MarkChange['word'], wholeHole?: boolean): void {
    const { hole } = card.element.dataset;
    if (wholeHole && hole) for (const other of all) other.isMarked ||= other.element.dataset.hole === hole;
    if (word) card.isMarked = word !== 'withdraw';
    if (!word && !card.isMarked) {
      setUnsaved(card, true);
      return;
    }
    const reason = word !== 'withdraw' && (!word || card.isUnsaved) ? card.field.value.trim() : undefined;
    const body: MarkChange = { id: card.id, word, reason, seenReason: card.expectedReason, wholeHole };
    card.expectedReason = word === 'withdraw' ? '' : (reason ?? card.expectedReason);
    if (reason !== undefined) setUnsaved(card, false);
    // Letters that are typed while an answer is awaited go in one request.
    const waiting = server.lastWaiting() as MarkChange | undefined;
    if (!word && waiting?.id === card.id && !waiting.word) waiting.reason = reason;
    else server.queue<MarksAnswer>('mark', body, (answer) => settle(card, body, answer));
  }

  function settle(card: Card, { word, reason }: MarkChange, answer: MarksAnswer | undefined): void {
    const theirs = answer?.marks[card.id]?.reason;
    if (answer && !answer.refusal) card.seenReason = reason ?? card.seenReason;
    else if (reason !== undefined) {
      card.expectedReason = card.seenReason;
      setUnsaved(card, true);
      if (theirs) offerToOverwrite(card, word, theirs);
    }
    draw(answer);
  }

  function refresh(onRead?: () => void): void {
    server.queue<MarksAnswer>('marks', undefined, (answer) => {
      draw(answer);
      onRead?.();
    });
  }

  return {
    all,
    change,
    refresh,
    discardUnsaved(card) {
      card.field.value = '';
      setUnsaved(card, false);
      refresh();
    },
    undo(onUndone) {
      server.queue<MarksAnswer>('undo', {}, (answer) => {
        draw(answer);
        const card = all.find(({ id }) => id === answer?.undone);
        if (card) onUndone(card);
      });
    },
  };
}
