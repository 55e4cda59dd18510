// Follows imports to the project's own modules, parsing each only when a rule needs to look inside.
import { readFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import type { Node } from '@babel/types';
import { projectPath } from '../project/paths.js';
import type { Project } from '../project/project.js';
import { type ParsedSource, parseSource } from '../syntax/parse.js';
import { type NodePath, traverse } from '../syntax/traverse.js';
import { type SourceText, SourceTexts } from './source-texts.js';
import { resolverFor } from './specifiers.js';

export interface Module {
  readonly path: string;
  readonly source: string;
  /** Its scripts and its templates. */
  readonly programs: readonly NodePath[];
  /** The program of the project's own module that `specifier` names, if it can be read. */
  follow(specifier: string): NodePath | undefined;
  /** False only if the text of that module shows that `name` is not among its exports. That spares parsing it. */
  mayExport(specifier: string, name: string): boolean;
  /** The program of a module, by its path in the project. */
  programAt(path: string): NodePath | undefined;
  /** The project's files whose text holds `name`. */
  filesNaming(name: string): SourceText[];
  /** The project's files that import the one at `path`. */
  importersOf(path: string): readonly SourceText[];
}

/** Syntax trees are large, and a plan of a whole project meets every module. */
const maxOpenModules = 200;

const readText = (file: string): string => readFileSync(file, 'utf8');

const modules = new WeakMap<Node, Module>();

export function moduleOf(path: NodePath): Module {
  return modules.get(path.scope.getProgramParent().block) as Module;
}

export function textOf(path: NodePath): string {
  return moduleOf(path).source.slice(path.node.start ?? 0, path.node.end ?? 0);
}

/** Gives a function that opens a parsed file as a module of the project, and returns its programs. */
export function moduleOpener(project: Project): (parsed: ParsedSource) => NodePath[] {
  const programs = new Map<string, NodePath | undefined>();
  const fileFor = resolverFor(project);

  const texts = new SourceTexts(project, fileFor);
  const programAt = (path: string) => load(project.dir, `./${path}`);
  const filesNaming = (name: string) => texts.naming(name);
  const importersOf = (path: string) => texts.importersOf(path);

  function open({ path, source, scripts }: ParsedSource): NodePath[] {
    const folder = dirname(resolve(project.dir, path));
    const followed = new Map<string, NodePath | undefined>();
    const follow = (specifier: string) => {
      if (!followed.has(specifier)) followed.set(specifier, load(folder, specifier));
      return followed.get(specifier);
    };
    const reexported = new Map<string, string | undefined>();
    const mayExport = (specifier: string, name: string) => {
      if (!reexported.has(specifier)) reexported.set(specifier, withFile(folder, specifier, readText));
      const text = reexported.get(specifier);
      return text === undefined || mayDeclareExport(text, name);
    };
    const found: NodePath[] = [];
    for (const { ast } of scripts) {
      modules.set(ast.program, {
        path,
        source,
        programs: found,
        follow,
        mayExport,
        programAt,
        filesNaming,
        importersOf,
      });
      traverse(ast, {
        Program(program) {
          found.push(program);
          program.stop();
        },
      });
    }
    return found;
  }

  function load(folder: string, specifier: string): NodePath | undefined {
    return withFile(folder, specifier, (file) => {
      if (!programs.has(file)) {
        programs.set(file, undefined);
        programs.set(file, open(parseSource(projectPath(project, file), readText(file)))[0]);
      }
      return programs.get(file);
    });
  }

  /** What `use` makes of the project's own file that `specifier` names. */
  function withFile<Result>(folder: string, specifier: string, use: (file: string) => Result): Result | undefined {
    try {
      const file = fileFor(folder, specifier);
      return file ? use(file) : undefined;
    } catch {
      // What a module that cannot be read exports is judged by its spelling alone.
      return undefined;
    }
  }

  return (parsed) => {
    if (programs.size > maxOpenModules) programs.clear();
    return open(parsed);
  };
}

/** A module that imports a name, and has no list of exports, only uses it. */
function mayDeclareExport(text: string, name: string): boolean {
  if (/export\s*(type\s*)?\*|module\.exports/.test(text)) return true;
  if (!text.includes(name)) return false;
  const imported = (text.match(/^import\s*(type\s*)?\{[^}]*\}/gm) ?? []).flatMap((list) => list.split(/[{},]/));
  return !imported.some((one) => one.trim() === name) || /export\s*(type\s*)?\{/.test(text);
}
