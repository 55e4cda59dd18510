// Reads one frame, without running any code of the app or of the journey.
import type { Frame } from 'playwright-core';
import { maxTextLength, type PageState } from './events.cjs';
import { pageDetails } from './page-details.cjs';

export async function stateOf(frame: Frame, page: string, timeout: number): Promise<PageState> {
  const source = treeSourceOf(frame);
  const testIdName = Reflect.get(frame.page().context(), '_options')?.testIdAttributeName ?? 'data-testid';
  const [tree, { text = '', ...details }] = await Promise.all([
    source?.ariaSnapshot({ timeout }),
    frame.evaluate(pageDetails, { testIdName, withText: !source }),
  ]);
  return { page, ...details, tree: wholeLines(tree ?? textAsTree(text)) };
}

/** Undefined in a Playwright that has no such tree. */
function treeSourceOf(frame: Frame): { ariaSnapshot(options: { timeout: number }): Promise<string> } | undefined {
  const page = frame.page();
  if (frame === page.mainFrame() && typeof page.ariaSnapshot === 'function') return page;
  const body = frame.locator('html > body');
  // A locator would run the handlers that the journey has added for overlays.
  const hasHandlers = Reflect.get(page, '_locatorHandlers')?.size > 0;
  return typeof body.ariaSnapshot === 'function' && !hasHandlers ? body : undefined;
}

function textAsTree(text: string): string {
  const lines = text.split('\n').map((line) => line.trim());
  return lines.flatMap((line) => (line ? `- text: ${JSON.stringify(line)}` : [])).join('\n');
}

function wholeLines(tree: string): string {
  return tree.length > maxTextLength ? tree.slice(0, Math.max(0, tree.lastIndexOf('\n', maxTextLength))) : tree;
}
