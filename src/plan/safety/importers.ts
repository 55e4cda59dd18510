// Finds, without parsing the project, the files whose deletes may depend on a changed file.
import { basename, dirname } from 'node:path';
import { readSourceTexts, type SourceText } from '../../arid/source-texts.js';
import type { Project } from '../../project/project.js';

const DELETES =
  /unlink|rmSync|rmdir|rimraf|emptyDir|\brm[( ]|TRUNCATE|DROP |drop(Table|Database|Schema)|DELETE FROM|delete from|UPDATE |(delete|update)(One|Many|From)|\.(del|delete|destroy)\(/;

export function deletingFiles({ dir }: Project): SourceText[] {
  return readSourceTexts(dir).filter(({ source }) => DELETES.test(source));
}

/** Matches a string that ends in the file's name, or in that of its folder, whose index may pass it on. */
export function importPattern(file: string): RegExp {
  const names = [basename(file).replace(/\.\w+$/, ''), basename(dirname(file))];
  return new RegExp(`/(${names.map((name) => name.replace(/\W/g, '\\$&')).join('|')})(\\.\\w+)?['"]`);
}
