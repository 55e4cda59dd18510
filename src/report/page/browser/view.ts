// In the browser: which of a page's items the reader can see, and which one the keys act on.

export interface View {
  /** The cards, files, journeys and other entries that `j` and `k` step through. */
  readonly items: readonly HTMLElement[];
  /** The item with the focus, unless it has been scrolled out of sight. */
  current(): HTMLElement | undefined;
  firstInSight(among?: readonly HTMLElement[]): HTMLElement | undefined;
  focus(item: HTMLElement, block?: ScrollLogicalPosition): void;
}

export function createView(): View {
  const root = document.documentElement;
  const items = [...document.querySelectorAll<HTMLElement>('[data-item]')];
  const [header, aside] = [document.querySelector('.top') as HTMLElement, document.querySelector('aside')];
  root.classList.add('scripted');

  /** How much of the window the top bar covers, and the side panel where it lies along the bottom. */
  function covered(): { top: number; bottom: number } {
    return { top: header.offsetHeight, bottom: aside && aside.offsetLeft === 0 ? aside.offsetHeight : 0 };
  }

  function keepClearOfBars(): void {
    const { top, bottom } = covered();
    root.style.setProperty('--top', `${top}px`);
    root.style.setProperty('--bottom', `${bottom}px`);
  }

  /** At least half of it shows, or it fills half of the window. */
  function isInSight(item: HTMLElement): boolean {
    const [box, bars] = [item.getBoundingClientRect(), covered()];
    const [top, bottom] = [bars.top, innerHeight - bars.bottom];
    const shown = Math.min(box.bottom, bottom) - Math.max(box.top, top);
    return shown > 0 && 2 * shown >= Math.min(box.height, bottom - top);
  }

  const observer = new ResizeObserver(keepClearOfBars);
  for (const bar of [header, aside]) if (bar) observer.observe(bar);
  keepClearOfBars();

  return {
    items,
    current() {
      const item = document.activeElement?.closest<HTMLElement>('[data-item]');
      return item && isInSight(item) ? item : undefined;
    },
    firstInSight: (among = items) => among.find(isInSight),
    focus(item, block = 'nearest') {
      const target = item.querySelector<HTMLElement>(':scope > summary') ?? item;
      const scroll = () => document.activeElement === target && target.scrollIntoView({ block });
      target.focus({ preventScroll: true });
      scroll();
      // A card takes its true height only once it is near the window, which can push the target out again.
      requestAnimationFrame(() => requestAnimationFrame(scroll));
    },
  };
}
