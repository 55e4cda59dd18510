// Reads one Maestro flow: its name, its tags, its commands and the sub-flows that it runs.
import { existsSync, readFileSync } from 'node:fs';
import { basename, dirname, extname, join } from 'node:path';
import { isMap, isScalar, isSeq, LineCounter, type Node, parseAllDocuments, visit } from 'yaml';
import { WaylayError } from '../../base/errors.js';
import type { Step } from '../../model/journey.js';

export interface Flow {
  readonly file: string;
  readonly name: string;
  readonly tags: readonly string[];
  /** Each with the texts and ids that it names. */
  readonly commands: readonly (Step & { readonly texts: readonly string[] })[];
  readonly subFlows: readonly string[];
}

/** Undefined for a YAML file that is no flow. A flow is a header and then a list of commands. */
export function readFlow(dir: string, file: string): Flow | undefined {
  if (!existsSync(join(dir, file))) return undefined;
  const lineCounter = new LineCounter();
  const documents = parseAllDocuments(readFileSync(join(dir, file), 'utf8'), { lineCounter, uniqueKeys: false });
  const [error] = documents.flatMap(({ errors }) => errors);
  if (error) throw new WaylayError(`${file} is not valid YAML: ${error.message.split('\n')[0]}`, 'Correct the flow.');
  const [header, body] = documents;
  if (!header || !isMap(header.contents) || !isSeq(body?.contents)) return undefined;

  const subFlows: string[] = [];
  for (const document of documents) {
    visit(document, {
      Pair(_, { key, value }) {
        if (!isScalar(key) || (key.value !== 'runFlow' && key.value !== 'retry')) return;
        const target = isMap(value) ? value.get('file') : isScalar(value) && value.value;
        if (typeof target === 'string') subFlows.push(join(dirname(file), target));
      },
    });
  }
  const commands = (body.contents.items as Node[]).map((node) => {
    const [title = '', ...texts] = wordsOf(node);
    return { title, texts, place: { file, line: lineCounter.linePos(node.range?.[0] ?? 0).line } };
  });
  const { name = basename(file, extname(file)), tags = [] } = header.toJS();
  return { file, name: String(name), tags: [tags ?? []].flat().map(String), commands, subFlows };
}

/** A command's own name, and then every value in it. */
function wordsOf(command: Node): string[] {
  const words: string[] = [];
  visit(command, {
    Scalar(role, { value }) {
      if (role !== 'key' || words.length === 0) words.push(String(value));
    },
  });
  return words;
}

/** The flow, and every flow that it runs, however deep. */
export function withSubFlows(dir: string, flow: Flow): Flow[] {
  const flows = new Map([[flow.file, flow]]);
  for (const { subFlows } of flows.values()) {
    for (const file of subFlows) {
      const subFlow = flows.get(file) ?? readFlow(dir, file);
      if (subFlow) flows.set(file, subFlow);
    }
  }
  return [...flows.values()];
}

/** Maestro names no line, but its message quotes what the failing command looked for. */
export function failingCommand(dir: string, flow: Flow, message: string): Step | undefined {
  const kind = /^Assertion is false/.test(message) ? /^(?:assert|extendedWaitUntil)/ : /^(?!assert)/;
  const quoted = withSubFlows(dir, flow)
    .flatMap(({ commands }) => commands.filter(({ title }) => kind.test(title)))
    .flatMap(({ texts, ...step }) =>
      texts.filter((text) => text && message.includes(text)).map((text) => ({ step, text })),
    );
  const [best] = quoted.sort((a, b) => b.text.length - a.text.length);
  return best && { ...best.step, title: `${best.step.title} ${best.text}` };
}
