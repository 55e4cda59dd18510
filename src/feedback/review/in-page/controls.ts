// In the browser: turns clicks and keys into changes, and only ever on a card that the reviewer chose and can see.
import type { View } from '../../../report/page/browser/view.js';
import type { MarkChange } from '../protocol.js';
import type { Card, Cards } from './cards.js';
import type { RulesPanel } from './rules-panel.js';

export function addControls(view: View, cards: Cards, rules: RulesPanel): void {
  const wordsByKey: Partial<Record<string, MarkChange['word']>> = { p: 'productive', u: 'unproductive', w: 'withdraw' };
  const cardOf = (inner: unknown) => cards.all.find(({ element }) => element.contains(inner as Node | null));
  let reasonAtFocus = '';

  function moveOnFrom(card: Card): void {
    const later = cards.all.slice(cards.all.indexOf(card) + 1);
    const next = later.find(({ element, isMarked, isDue }) => !element.hidden && !isMarked && isDue === card.isDue);
    if (next) view.focus(next.element);
  }

  /** Where the focus is on no card in sight, the key only chooses one. */
  function chooseCardInSight(key: string): void {
    const element = view.firstInSight(cards.all.map((card) => card.element));
    if (element) view.focus(element);
    (document.getElementById('status') as HTMLElement).textContent = element
      ? `Now at ${element.ariaLabel}. Press ${key} again if that is the card you mean.`
      : 'No card is in sight, so nothing was marked.';
  }

  function actOnCard(key: string, isForHole = false): void {
    const [card, word] = [cardOf(view.current() ?? null), wordsByKey[key.toLowerCase()]];
    if (!card) chooseCardInSight(key);
    else if (!word) card.field.focus();
    else {
      cards.change(card, word, isForHole);
      if (word !== 'withdraw') moveOnFrom(card);
    }
  }

  function leaveReason(card: Card, keep: boolean): void {
    if (!keep && card.isUnsaved) cards.discardUnsaved(card);
    else if (!keep && card.field.value !== reasonAtFocus) {
      card.field.value = reasonAtFocus;
      cards.change(card);
    } else if (card.isUnsaved) cards.change(card);
    view.focus(card.element);
    if (keep && card.isMarked) moveOnFrom(card);
  }

  function undo(): void {
    cards.undo(({ element }) => view.focus(element));
  }

  for (const card of cards.all) {
    card.field.addEventListener('focus', () => {
      reasonAtFocus = card.field.value;
    });
    card.field.addEventListener('input', () => cards.change(card));
  }
  // A click moves nothing, so that the pointer stays over the card that it was aimed at.
  document.addEventListener('click', ({ target, detail }) => {
    // A double click is one action.
    if (detail > 1) return;
    const button = (target as Element).closest('button');
    const card = cardOf(button);
    if (button?.id === 'undo') undo();
    else if (card && button?.dataset.word) cards.change(card, button.dataset.word as MarkChange['word']);
    else if (card && button?.dataset.holeWord) cards.change(card, button.dataset.holeWord as MarkChange['word'], true);
  });
  document.addEventListener('keydown', (event) => {
    const { key, target } = event;
    if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
    if ((target as Element).matches('input')) {
      const card = cardOf(target);
      if (card && (key === 'Enter' || key === 'Escape')) leaveReason(card, key === 'Enter');
      return;
    }
    // A key that is held down would mark card after card unseen.
    if (event.repeat) return;
    if (key === 'z') undo();
    else if (key === 'l') rules.toggleFocus();
    else if (key === 'r' || wordsByKey[key]) actOnCard(key);
    else if (event.shiftKey && /^[PU]$/.test(key)) actOnCard(key, true);
    else return;
    event.preventDefault();
  });
  // The reviewer may have been marking in a terminal or another tab.
  addEventListener('focus', () => cards.refresh());
  cards.refresh(() => {
    const first = cards.all.find(({ isDue, isMarked }) => isDue && !isMarked);
    if (first && !location.hash && scrollY === 0 && document.activeElement === document.body) view.focus(first.element);
  });
}
