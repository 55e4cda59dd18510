// Says how busy a mutant's screens are. The text is printable, but not yet escaped for Markdown or HTML.
import { capped, count, oneLine, share } from '../base/text.js';
import type { Exposure } from '../model/traffic.js';

/** Such as `On /cart, /orders/*: 3,400 views, 12% of the traffic.` */
export function describeExposure({ screens, views, share: part, unit }: Exposure): string {
  const routes = capped(screens, 3, (route) => oneLine(route, 80)).join(', ');
  return `On ${routes}: ${count(views, unit)}, ${share(part)} of the traffic.`;
}
