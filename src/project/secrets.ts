// Blanks secrets in text. Runners cut, wrap and encode what they print, so pieces and encodings of a secret count too.
import { unescape as percentDecode, escape as percentEncode } from 'node:querystring';
import { secretsIn, shortestSecret } from '../probe/secret-values.cjs';
import type { Project } from './project.js';
import { allCommands, assignmentsIn, variableFiles } from './variables.js';

/** Any piece this long is blanked. A shorter one could as well be an ordinary word. */
const pieceLength = 12;
/** Enough for a piece that has both letters and digits. */
const mixedPieceLength = 8;

/** A buffer as a diff or JSON shows it. */
const byteList = /\b\d{1,3}(?:,[\s+-]*\d{1,3}\b){5,}/g;

export class Secrets {
  readonly #known = new Set<string>();
  /** By length. */
  readonly #pieces = new Map<number, Set<string>>();

  /** Adds those of the environment, the config, the scripts and every file of variables. */
  addFrom(project: Project): this {
    for (const variables of [process.env, project.config.env, ...assignmentsIn(allCommands(project))])
      this.add(secretsIn(variables));
    for (const { variables } of variableFiles(project)) this.add(secretsIn(variables, true));
    return this;
  }

  add(secrets: readonly string[]): void {
    for (const secret of secrets) {
      if (this.#known.has(secret)) continue;
      this.#known.add(secret);
      for (const line of [secret, percentDecode(secret)].flatMap((text) => text.split(/\s*(?:\n|\\n)\s*/))) {
        this.#addPieces(piecesOf(line, pieceLength));
        this.#addPieces(piecesOf(line, mixedPieceLength).filter((piece) => /\d/.test(piece) && /[a-z]/i.test(piece)));
      }
      for (const encoded of encodingsOf(secret)) this.#addPieces(piecesOf(encoded, pieceLength));
    }
  }

  readonly blank = (text: string): string =>
    this.#blankPieces(text).replace(byteList, (list) => {
      const decoded = Buffer.from(list.split(/\D+/).map(Number)).toString();
      return this.#blankPieces(decoded) === decoded ? list : '[secret]';
    });

  #blankPieces(text: string): string {
    let blanked = '';
    /** Where the text that has been copied or blanked ends. */
    let done = 0;
    for (let at = 0; at < text.length; at++) {
      for (const [length, pieces] of this.#pieces) {
        if (at + length <= done || !pieces.has(text.slice(at, at + length))) continue;
        if (at > done || done === 0) blanked += `${text.slice(done, at)}[secret]`;
        done = at + length;
      }
    }
    return blanked + text.slice(done);
  }

  #addPieces(pieces: readonly string[]): void {
    for (const piece of pieces.filter(({ length }) => length >= shortestSecret))
      this.#pieces.set(piece.length, (this.#pieces.get(piece.length) ?? new Set()).add(piece));
  }
}

function piecesOf(text: string, length: number): string[] {
  return Array.from({ length: Math.max(1, text.length - length + 1) }, (_, at) => text.slice(at, at + length));
}

function encodingsOf(secret: string): string[] {
  const bytes = Buffer.from(secret);
  // Within a longer text, such as `user:password`, it may start at any of the three bytes of a group.
  const base64 = [0, 1, 2].map((shift) =>
    Buffer.concat([Buffer.alloc(shift), bytes])
      .toString('base64')
      .slice(Math.ceil((shift * 4) / 3), Math.floor(((shift + bytes.length) * 4) / 3)),
  );
  const hex = bytes.toString('hex');
  const json = JSON.stringify(secret).slice(1, -1);
  const html = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;', "'": '&#39;' };
  return [
    ...[json, JSON.stringify(json).slice(1, -1), secret.replace(/['\\]/g, '\\$&')],
    ...[percentEncode(bytes.toString()), String(new URLSearchParams({ '': secret })).slice(1)],
    secret.replace(/[&<>"']/g, (character) => html[character as keyof typeof html]),
    ...base64,
    ...base64.map((text) => text.replaceAll('+', '-').replaceAll('/', '_')),
    ...[hex, hex.toUpperCase(), hex.replace(/..(?!$)/g, '$& ')],
  ];
}

/** For text that does not come from a twin, such as the log's. */
export function redactorFor(project: Project): (text: string) => string {
  return new Secrets().addFrom(project).blank;
}
