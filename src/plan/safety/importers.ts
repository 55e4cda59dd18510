// Finds, without parsing the project, the files whose deletes may depend on a changed file.
import { basename, dirname } from 'node:path';
import { readSourceTexts, type SourceText } from '../../arid/source-texts.js';
import type { Project } from '../../project/project.js';

const DELETES =
  /unlink|rmSync|rmdir|rimraf|emptyDir|\brm[( ]|TRUNCATE|DROP |drop(Table|Database|Schema)|DELETE FROM|delete from|UPDATE |(delete|update)(One|Many|From)|native(Delete|Update)|\.(del|delete|destroy)\(|await [\w.]*\b((delete|purge)[A-Z]\w*|update|remove|save)\(/;

export function deletingFiles({ dir }: Project): SourceText[] {
  return readSourceTexts(dir).filter(({ source }) => DELETES.test(source));
}

/** Gives a test of a file's text: it names the changed file, or its folder, whose index may pass it on, and one of its exports. */
export function importTestFor({ path, source }: SourceText): (importer: string) => boolean {
  const [byFile, byFolder] = [basename(path).replace(/\.\w+$/, ''), basename(dirname(path))].map(
    (name) => new RegExp(`/${name.replace(/\W/g, '\\$&')}(\\.\\w+)?['"]`),
  ) as [RegExp, RegExp];
  const exported = [...source.matchAll(/^export (?:async |abstract )?(?:function\*?|class|const|let) ([\w$]+)/gm)];
  const hasOtherExports = /export (default|[{*])|export const [{[]|\bexports\b/.test(source);
  const usesExport = (text: string): boolean =>
    hasOtherExports || exported.some(([, name = '']) => text.includes(name));
  return (text) => byFile.test(text) || (byFolder.test(text) && usesExport(text));
}
