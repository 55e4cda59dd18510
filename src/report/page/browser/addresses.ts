// In the browser: opens and focuses what an address names, and makes Back return to where a link was followed.
import type { Filter } from './filter.js';
import type { View } from './view.js';

/** What an entry of the history keeps of the moment when a link was followed from it. */
interface Departure {
  /** An index, since not every place has an id. */
  readonly place: number;
  readonly filter: string;
}

export function followAddresses(view: View, filter: Filter): void {
  const isPlace = '[data-item], .mutated, .matrix';
  const places = [...document.querySelectorAll<HTMLElement>(isPlace)];

  function reveal(place: HTMLElement, block: ScrollLogicalPosition): void {
    if (place.closest('[hidden]')) filter.set('');
    for (let fold = place.closest('details'); fold; fold = fold.parentElement?.closest('details') ?? null) {
      fold.open = true;
    }
    view.focus(place, block);
  }

  function goToAddress(): void {
    const place = document.getElementById(location.hash.slice(1))?.closest<HTMLElement>(isPlace);
    if (place) reveal(place, 'start');
  }

  function arrive(): void {
    const departure: Departure | null = history.state;
    if (departure) filter.set(departure.filter);
    const place = departure && places[departure.place];
    if (place) reveal(place, 'nearest');
    else goToAddress();
  }

  document.addEventListener('click', (event) => {
    const link = (event.target as Element).closest('a');
    const address = link?.getAttribute('href');
    if (!link || !address || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    link.closest<HTMLElement>(':popover-open')?.hidePopover();
    const place = link.closest<HTMLElement>(isPlace) ?? view.current();
    const departure: Departure = { place: places.indexOf(place as HTMLElement), filter: filter.text() };
    history.replaceState(departure, '', place?.id ? `#${place.id}` : location.pathname + location.search);
    // A link to the place that it stands in changes no address, so no event follows.
    if (location.hash === address) goToAddress();
  });
  addEventListener('hashchange', arrive);
  goToAddress();
}
