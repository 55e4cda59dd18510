// What the page does in the browser: keys, the filter, copying and the theme. All of it can be read without this.

/** Sent to the page as text, so it uses nothing outside itself. */
function enhance(): void {
  const root = document.documentElement;
  const filter = document.getElementById('filter') as HTMLInputElement;
  const items = [...document.querySelectorAll<HTMLElement>('[data-item]')];
  root.classList.add('scripted');

  // Methods, since some loaders wrap a named function in a call that the page would lack.
  const page = {
    move(step: 1 | -1) {
      const shown = items.filter((item) => !item.hidden);
      const current = shown.findIndex((item) => item.contains(document.activeElement));
      const next = current < 0 ? shown.find((item) => item.getBoundingClientRect().top > 0) : shown[current + step];
      if (next) page.focus(next);
    },
    focus(item: HTMLElement) {
      (item.querySelector<HTMLElement>(':scope > summary') ?? item).focus({ preventScroll: true });
      item.scrollIntoView({ block: 'nearest' });
    },
    filter() {
      const words = filter.value.toLowerCase().split(/\s+/).filter(Boolean);
      for (const item of items) item.hidden = !words.every((word) => item.textContent?.toLowerCase().includes(word));
      const matches = items.filter((item) => !item.hidden).length;
      const status = document.getElementById('matches') as HTMLElement;
      status.textContent = words.length > 0 ? `Showing ${matches} of ${items.length}.` : '';
    },
    clearFilter() {
      filter.value = '';
      page.filter();
    },
    reveal(hash: string) {
      const target = document.getElementById(hash.slice(1));
      if (!target?.closest('[data-item]')) return;
      if (target.closest('[hidden]')) page.clearFilter();
      for (let fold = target.closest('details'); fold; fold = fold.parentElement?.closest('details') ?? null) {
        fold.open = true;
      }
      page.focus(target);
    },
    switchTheme() {
      const dark = root.dataset.theme
        ? root.dataset.theme === 'dark'
        : matchMedia('(prefers-color-scheme: dark)').matches;
      root.dataset.theme = dark ? 'light' : 'dark';
    },
    async copy(button: HTMLElement) {
      try {
        await navigator.clipboard.writeText(button.dataset.copy ?? '');
        button.textContent = 'Copied';
      } catch {
        // A page served over plain HTTP has no clipboard.
        getSelection()?.selectAllChildren(button.previousElementSibling ?? button);
        button.textContent = 'Selected';
      }
      setTimeout(() => button.replaceChildren('Copy'), 1500);
    },
  };

  filter.addEventListener('input', page.filter);
  document.getElementById('theme')?.addEventListener('click', page.switchTheme);
  document.addEventListener('click', ({ target }) => {
    if (!(target instanceof Element)) return;
    const button = target.closest<HTMLElement>('[data-copy]');
    if (button) void page.copy(button);
    page.reveal(target.closest('a')?.getAttribute('href') ?? '');
  });
  document.addEventListener('keydown', (event) => {
    const { key, target } = event;
    if (event.ctrlKey || event.metaKey || event.altKey || !(target instanceof Element)) return;
    if (target === filter && key === 'Escape') page.clearFilter();
    if (target === filter && (key === 'Escape' || key === 'Enter')) filter.blur();
    if (target.matches('input, textarea')) return;
    if (key === 'j' || key === 'k') page.move(key === 'j' ? 1 : -1);
    else if (key === 'c') target.closest('[data-item]')?.querySelector<HTMLElement>('[data-copy]')?.click();
    else if (key === 't') page.switchTheme();
    else if (key === '/') filter.focus();
    else return;
    event.preventDefault();
  });
  page.reveal(location.hash);
}

/** A browser turns CRLF into LF before it checks the script against the page's policy. */
export const script = `(${enhance})();`.replaceAll('\r\n', '\n');
