// Reads what the accessibility tree leaves out. It is sent to the browser as text, so it may use nothing from this module.
import type { PageState } from './events.cjs';

export type PageDetails = Pick<
  PageState,
  'address' | 'title' | 'colours' | 'animating' | 'hints' | 'testIds' | 'links' | 'forms'
> & {
  readonly text?: string;
};

export function pageDetails({ testIdName, withText }: { testIdName: string; withText: boolean }): PageDetails {
  const most = 500;
  const roots: (Document | ShadowRoot)[] = [document];
  for (const root of roots)
    for (const { shadowRoot } of root.querySelectorAll('*')) if (shadowRoot) roots.push(shadowRoot);
  const all = (selector: string): Element[] =>
    roots.flatMap((root) => [...root.querySelectorAll(selector)]).slice(0, most);
  const textOf = (element: Element): string => (element.textContent ?? '').replace(/\s+/g, ' ').trim().slice(0, 200);

  // By attribute, since a field named `action` or `method` hides the form's property.
  function resolved(target: string | null): string {
    try {
      return new URL(target || location.href, document.baseURI).href;
    } catch {
      return String(target);
    }
  }
  const targetOf = (form: Element, button?: Element): PageDetails['forms'][number] => ({
    address: resolved(button?.getAttribute('formaction') ?? form.getAttribute('action')),
    method: (button?.getAttribute('formmethod') ?? form.getAttribute('method') ?? 'get').toUpperCase(),
  });
  const buttons = all('[formaction], [formmethod]') as HTMLButtonElement[];

  // A spinner or a slow progress bar is not worth waiting for.
  const isBrief = ({ playState, effect }: Animation): boolean =>
    playState === 'running' && Number(effect?.getComputedTiming().endTime) <= 1000;

  const { documentElement: html, body } = document;
  const hasSteadyColours = body && html.getAnimations().length + body.getAnimations().length === 0;
  const colours = ['background-color', 'color'].flatMap((name) =>
    [html, body ?? html].map((one) => [`${one.localName} ${name}`, getComputedStyle(one).getPropertyValue(name)]),
  );
  // The title of an element with no text is its name, which the tree has.
  const hints = ['title', 'aria-current'].flatMap((attribute) =>
    all(`[${attribute}]`)
      .filter((one) => textOf(one) && one.getClientRects().length > 0)
      .map((one) => ({ text: textOf(one), attribute, value: String(one.getAttribute(attribute)) })),
  );
  return {
    address: location.href,
    title: document.title,
    colours: hasSteadyColours ? Object.fromEntries(colours) : undefined,
    animating: roots.some((root) => root.getAnimations().some(isBrief)) || undefined,
    hints,
    testIds: all(`[${testIdName}]`).map((one) => ({ testId: String(one.getAttribute(testIdName)), text: textOf(one) })),
    links: all('a[href], area[href]').map((one) => ({
      address: resolved(one.getAttribute('href')),
      text: textOf(one),
    })),
    forms: [
      ...all('form').map((form) => targetOf(form)),
      ...buttons.flatMap((button) => (button.form ? targetOf(button.form, button) : [])),
    ],
    // biome-ignore lint/performance/useDomNodeTextContent: only the text that is shown counts
    text: withText ? (body?.innerText ?? '') : undefined,
  };
}
