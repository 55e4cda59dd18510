// In the browser: shows only the entries that hold all the words of the filter, and counts them.

export interface Filter {
  text(): string;
  set(text: string): void;
}

export function createFilter(): Filter {
  const field = document.getElementById('filter') as HTMLInputElement;
  const status = document.getElementById('matches') as HTMLElement;
  const texts = new Map<HTMLElement, string>();
  const sections = [...document.querySelectorAll('section')].map((section) => {
    const link = document.querySelector(`nav a[href="#${section.id}"]`) as HTMLElement;
    const totals = [section, link].map((holder) => holder.querySelector('.total') as HTMLElement);
    const entries = [...section.querySelectorAll<HTMLElement>('[data-item], [data-row]')];
    return { section, link, totals, entries, whole: totals[0]?.textContent ?? '' };
  });

  function holds(entry: HTMLElement, word: string): boolean {
    if (!texts.has(entry)) texts.set(entry, `${entry.textContent} ${entry.dataset.row ?? ''}`.toLowerCase());
    return (texts.get(entry) as string).includes(word);
  }

  function apply(): void {
    const words = field.value.toLowerCase().split(/\s+/).filter(Boolean);
    let matches = 0;
    for (const { section, link, totals, entries, whole } of sections) {
      for (const entry of entries) entry.hidden = !words.every((word) => holds(entry, word));
      // An entry that groups several things says how many.
      const shown = entries.reduce((sum, entry) => sum + (entry.hidden ? 0 : Number(entry.dataset.count ?? 1)), 0);
      for (const one of [section, link]) one.hidden = words.length > 0 && shown === 0;
      for (const total of totals)
        total.textContent = words.length > 0 ? `${shown.toLocaleString('en')} of ${whole}` : whole;
      matches += shown;
    }
    const found = matches === 1 ? '1 match' : `${matches === 0 ? 'No' : matches.toLocaleString('en')} matches`;
    status.textContent = words.length > 0 ? `${found} for “${field.value.trim()}”.` : '';
  }

  function set(text: string): void {
    if (field.value === text) return;
    field.value = text;
    apply();
  }

  field.addEventListener('input', () => {
    apply();
    if (status.textContent) status.scrollIntoView();
  });
  field.addEventListener('keydown', ({ key }) => {
    if (key === 'Escape') set('');
    if (key === 'Escape' || key === 'Enter') field.blur();
  });
  return { text: () => field.value, set };
}
