// In the browser: zooms the picture, moves through it by keyboard, and picks out one screen or one journey's path.

/** It reaches the browser as its own source text, so it must use nothing outside itself. */
export function exploreGraph(): void {
  const figure = document.getElementById('picture') as HTMLElement;
  const frame = figure.querySelector('.frame') as HTMLElement;
  const picture = frame.querySelector('svg') as SVGSVGElement;
  const picker = document.getElementById('journey') as HTMLSelectElement;
  const filter = document.getElementById('filter') as HTMLInputElement;
  const details = document.getElementById('chosen') as HTMLElement;
  const screens = [...picture.querySelectorAll<SVGElement>('.screen')];
  const lines = [...picture.querySelectorAll<SVGElement>('.line')];
  const size = picture.viewBox.baseVal;
  let scale = 1;

  function centreOf(element: Element): { x: number; y: number } {
    const { x, y, width, height } = element.getBoundingClientRect();
    return { x: x + width / 2, y: y + height / 2 };
  }

  function zoom(to: number): void {
    const [x, y] = [frame.scrollLeft + frame.clientWidth / 2, frame.scrollTop + frame.clientHeight / 2];
    const factor = Math.min(2, Math.max(0.05, to)) / scale;
    scale *= factor;
    picture.setAttribute('width', String(size.width * scale));
    picture.setAttribute('height', String(size.height * scale));
    frame.scrollTo(x * factor - frame.clientWidth / 2, y * factor - frame.clientHeight / 2);
  }

  /** Only this screen is a stop for the Tab key, so that the picture is quick to get past. */
  function makeCurrent(screen: SVGElement | undefined, isScrolled = true): void {
    if (!screen) return;
    for (const one of screens) one.setAttribute('tabindex', one === screen ? '0' : '-1');
    if (isScrolled) frame.scrollBy(centreOf(screen).x - centreOf(frame).x, centreOf(screen).y - centreOf(frame).y);
  }

  function highlight(ids: readonly string[], chosen: readonly SVGElement[] = [], path: readonly string[] = []): void {
    figure.classList.toggle('choosing', ids.length > 0);
    for (const line of lines) line.classList.toggle('chosen', chosen.includes(line));
    for (const screen of screens) {
      const turns = path.flatMap((id, index) => (id === screen.dataset.screen ? index + 1 : []));
      screen.classList.toggle('chosen', ids.includes(screen.dataset.screen ?? ''));
      (screen.querySelector('.order') as Element).textContent =
        turns.slice(0, 3).join(',') + (turns.length > 3 ? '…' : '');
    }
    details.replaceChildren();
    if (path.length === 0) picker.value = '';
  }

  function chooseScreen(screen: SVGElement): void {
    const id = screen.dataset.screen ?? '';
    // A menu leads here from everywhere. Those lines would hide the rest, and are in the list beneath.
    const own = lines.filter(
      (line) => line.dataset.from === id || (line.dataset.to === id && !line.matches('.dense .extra.unreached')),
    );
    highlight([id, ...own.flatMap(({ dataset }) => [dataset.from ?? '', dataset.to ?? ''])], own);
    makeCurrent(screen, false);
    const entry = document.querySelector(screen.getAttribute('href') as string)?.cloneNode(true) as HTMLElement;
    for (const name of ['id', 'data-item', 'hidden']) entry.removeAttribute(name);
    entry.setAttribute('open', '');
    details.append(entry);
    // The details stick to the foot of the window, where they could cover the screen itself.
    scrollBy(0, Math.max(0, screen.getBoundingClientRect().bottom + 40 - details.getBoundingClientRect().top));
  }

  function chooseJourney(): void {
    const path: string[] = JSON.parse(picker.selectedOptions[0]?.dataset.path ?? '[]');
    const isOnPath = ({ dataset: { from, to } }: SVGElement) =>
      path.some((id, index) => id === from && path[index + 1] === to);
    highlight(path, lines.filter(isOnPath), path);
    makeCurrent(screens.find(({ dataset }) => dataset.screen === path[0]));
  }

  function nearest(from: Element, [dx, dy]: readonly [number, number]): SVGElement | undefined {
    const origin = centreOf(from);
    const ahead = screens.flatMap((screen) => {
      const [x, y] = [centreOf(screen).x - origin.x, centreOf(screen).y - origin.y];
      const along = x * dx + y * dy;
      return along > 20 * scale ? { screen, distance: along + (dx ? 0.3 : 20) * Math.abs(x * dy + y * dx) } : [];
    });
    return ahead.sort((a, b) => a.distance - b.distance)[0]?.screen;
  }

  picture.addEventListener('click', (event) => {
    const screen = (event.target as Element).closest<SVGElement>('.screen');
    event.preventDefault();
    event.stopPropagation();
    if (screen) chooseScreen(screen);
    else highlight([]);
  });
  picture.addEventListener('keydown', (event) => {
    const directions: Record<string, [number, number]> = {
      ArrowLeft: [-1, 0],
      ArrowRight: [1, 0],
      ArrowUp: [0, -1],
      ArrowDown: [0, 1],
    };
    const direction = directions[event.key];
    if (event.key === 'Escape') highlight([]);
    if (!direction || event.altKey) return;
    event.preventDefault();
    const next = nearest(event.target as Element, direction);
    makeCurrent(next);
    next?.focus();
  });
  picker.addEventListener('change', chooseJourney);
  filter.addEventListener('input', () => {
    const words = filter.value.toLowerCase().split(/\s+/).filter(Boolean);
    const found = screens.filter(
      ({ dataset }) => words.length > 0 && words.every((word) => dataset.screen?.toLowerCase().includes(word)),
    );
    highlight(found.map(({ dataset }) => dataset.screen ?? ''));
    makeCurrent(found[0]);
  });
  document.addEventListener('click', ({ target }) => {
    const { zoom: factor, journey } = (target as HTMLElement).dataset;
    if (factor === 'fit') zoom(Math.min(1, frame.clientWidth / size.width, (0.75 * innerHeight) / size.height));
    else if (factor) zoom(scale * Number(factor));
    if (!journey) return;
    picker.value = journey;
    chooseJourney();
    picker.focus({ preventScroll: true });
    figure.scrollIntoView();
  });

  // Any smaller, and the routes could not be read.
  zoom(Math.min(1, Math.max(0.8, frame.clientWidth / size.width)));
  makeCurrent(screens.toSorted((a, b) => centreOf(a).x - centreOf(b).x)[0]);
}
