// In the browser: the keys and buttons that every page has.
import type { View } from './view.js';

export function addShortcuts(view: View): void {
  const root = document.documentElement;

  function move(step: 1 | -1): void {
    const shown = view.items.filter((item) => !item.hidden);
    const current = view.current();
    const below = () => shown.find((item) => item.getBoundingClientRect().top > 0);
    const next = current ? shown[shown.indexOf(current) + step] : (view.firstInSight() ?? below());
    if (next) view.focus(next);
  }

  function switchTheme(): void {
    const isDark = root.dataset.theme
      ? root.dataset.theme === 'dark'
      : matchMedia('(prefers-color-scheme: dark)').matches;
    root.dataset.theme = isDark ? 'light' : 'dark';
  }

  async function copy(button: HTMLElement): Promise<void> {
    try {
      await navigator.clipboard.writeText(button.dataset.copy ?? '');
      button.textContent = 'Copied';
    } catch {
      // A page served over plain HTTP has no clipboard.
      getSelection()?.selectAllChildren(button.previousElementSibling ?? button);
      button.textContent = 'Selected';
    }
    setTimeout(() => button.replaceChildren('Copy'), 1500);
  }

  document.getElementById('theme')?.addEventListener('click', switchTheme);
  document.addEventListener('click', ({ target }) => {
    const button = (target as Element).closest<HTMLElement>('[data-copy]');
    if (button) void copy(button);
  });
  document.addEventListener('keydown', (event) => {
    const { key, target } = event;
    if (event.ctrlKey || event.metaKey || event.altKey || (target as Element).matches('input:not([type=checkbox])'))
      return;
    if (key === 'j' || key === 'k') move(key === 'j' ? 1 : -1);
    else if (key === 'c') view.current()?.querySelector<HTMLElement>('[data-copy]')?.click();
    else if (key === 't') switchTheme();
    else if (key === '/') document.getElementById('filter')?.focus();
    else return;
    event.preventDefault();
  });
}
