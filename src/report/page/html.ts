// HTML templates in which every value is escaped, unless it is itself the result of a template.

/** Only `html` and `trusted` make one. */
class Html {
  constructor(private readonly markup: string) {}

  toString(): string {
    return this.markup;
  }
}

export type { Html };

/** `false` and `undefined` stand for nothing, so that `condition && html`…`` works. */
export type Content = Html | string | number | false | undefined | readonly Content[];

/** A value in an attribute must stand between quotes. */
export function html(strings: TemplateStringsArray, ...values: Content[]): Html {
  // Drop the template's own indent, which thousands of rows would otherwise repeat.
  return new Html(strings.map((text, index) => text.replace(/\n\s+/g, '\n') + render(values[index])).join(''));
}

/** For waylay's own style and script, and never for a user's text. */
export function trusted(markup: string): Html {
  return new Html(markup);
}

function render(value: Content): string {
  if (value === false || value === undefined) return '';
  if (value instanceof Html) return value.toString();
  if (typeof value === 'object') return value.map(render).join('');
  return String(value).replace(/[&<>"']/g, (found) => `&#${found.charCodeAt(0)};`);
}
