// Replaces commands in the copy's scripts for the time that one of them runs.
import { readFileSync, realpathSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { decodeText } from '../../base/files.js';
import { isWithin } from '../../project/paths.js';
import type { Span } from './step.js';

export interface Edit extends Span {
  readonly text: string;
}

/** Gives a function that puts the files back. A file outside `root` is the user's own, and is left alone. */
export function applyEdits(edits: readonly Edit[], root: string): () => void {
  const files = [...new Set(edits.map(({ file }) => file))].filter((file) => isWithin(root, realpathSync(file)));
  const originals = files.map((file) => [file, readFileSync(file)] as const);
  for (const [file, bytes] of originals) {
    const own = edits.filter((edit) => edit.file === file);
    const text = decodeText(bytes);
    replaceFile(file, own[0]?.script === undefined ? edited(text, own) : editedManifest(text, own));
  }
  return () => {
    for (const [file, bytes] of originals) replaceFile(file, bytes);
  };
}

function editedManifest(text: string, edits: readonly Edit[]): string {
  const manifest = JSON.parse(text);
  for (const [name, script] of Object.entries<string>(manifest.scripts)) {
    manifest.scripts[name] = edited(
      script,
      edits.filter((edit) => edit.script === name),
    );
  }
  return JSON.stringify(manifest, undefined, 2);
}

function edited(text: string, edits: readonly Edit[]): string {
  const fromTheEnd = [...new Map(edits.map((edit) => [edit.start, edit])).values()].sort((a, b) => b.start - a.start);
  return fromTheEnd.reduce((left, edit) => left.slice(0, edit.start) + edit.text + left.slice(edit.end), text);
}

/** As a new file, since a shell that is running the old one reads it bit by bit. */
function replaceFile(file: string, content: string | Uint8Array): void {
  const { mode } = statSync(file);
  rmSync(file);
  writeFileSync(file, content, { mode });
}
