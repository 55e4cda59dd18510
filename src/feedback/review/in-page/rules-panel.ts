// In the browser: keeps the panel of learned rules up to date, and writes them when asked.
import type { RulesAnswer } from '../protocol.js';
import type { Server } from './server.js';

export interface RulesPanel {
  refresh(): Promise<void>;
  /** Takes the focus into the panel, or back to where it came from. */
  toggleFocus(): void;
}

export function createRulesPanel(server: Server): RulesPanel {
  const panel = document.getElementById('rules') as HTMLDetailsElement;
  const summary = document.getElementById('rules-summary') as HTMLElement;
  const body = document.getElementById('rules-body') as HTMLElement;
  // Beside the cards it is always open. Along the bottom of a narrow window it would cover them.
  const isBeside = matchMedia('(min-width: 66rem)');
  let seenVersion = '';
  let refreshesWanted = 0;
  let cameFrom: HTMLElement | null = null;

  function draw(answer: RulesAnswer | undefined): void {
    if (!answer || answer.version === seenVersion) return;
    const hadFocus = body.contains(document.activeElement);
    [seenVersion, summary.textContent, body.innerHTML] = [answer.version, answer.summary, answer.html];
    if (hadFocus) body.focus();
  }

  isBeside.addEventListener('change', () => panel.toggleAttribute('open', isBeside.matches));
  panel.open = isBeside.matches;
  body.addEventListener('click', ({ target, detail }) => {
    if ((target as Element).id === 'learn' && detail <= 1) server.queue('learn', { seenVersion }, draw);
  });

  return {
    /** Learning can take a while, so the marks that come meanwhile share one more request. */
    async refresh() {
      if (refreshesWanted++ > 0) return;
      body.ariaBusy = 'true';
      for (let served = 0; served < refreshesWanted; ) {
        served = refreshesWanted;
        draw(await server.ask<RulesAnswer>('rules'));
      }
      refreshesWanted = 0;
      body.ariaBusy = 'false';
    },
    toggleFocus() {
      const isLeaving = panel.contains(document.activeElement);
      panel.open = !isLeaving || isBeside.matches;
      if (!isLeaving) cameFrom = document.activeElement as HTMLElement | null;
      (isLeaving ? cameFrom : (document.getElementById('learn') ?? body))?.focus();
    },
  };
}
