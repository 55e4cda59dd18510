// Restates the settings of a project on an older TypeScript, so that they mean the same to TypeScript 7.
import { createRequire } from 'node:module';
import { resolve } from 'node:path';
import { type CompilerOptions, ModuleKind, ModuleResolutionKind, type RawCompilerOptions } from 'typescript/sync';

export function restated(tsconfig: string, options: CompilerOptions): CompilerOptions {
  const stated = { ...(majorVersion(tsconfig) < 6 && defaultsOfVersion5(options)), ...options };
  return withoutNode10(withoutBaseUrl(stated));
}

function majorVersion(tsconfig: string): number {
  try {
    return Number.parseInt(createRequire(tsconfig)('typescript/package.json').version, 10);
  } catch {
    return 5;
  }
}

function defaultsOfVersion5({ module = ModuleKind.CommonJS }: CompilerOptions): CompilerOptions {
  return {
    strict: false,
    types: ['*'],
    noUncheckedSideEffectImports: false,
    ...(module === ModuleKind.CommonJS && { module, moduleResolution: ModuleResolutionKind.Node10 }),
  };
}

/** A `baseUrl` is where `paths` start, and where any other bare name is looked for. */
function withoutBaseUrl({
  baseUrl,
  ...options
}: CompilerOptions & Pick<RawCompilerOptions, 'baseUrl'>): CompilerOptions {
  if (!baseUrl) return options;
  const paths = Object.entries({ '*': ['*'], ...options.paths }).map(([pattern, places]) => [
    pattern,
    places.map((place) => resolve(baseUrl, place)),
  ]);
  return { ...options, paths: Object.fromEntries(paths) };
}

/** `node10` is `bundler` without the `exports` and `imports` of a package.json. */
function withoutNode10(options: CompilerOptions): CompilerOptions {
  if (options.moduleResolution !== ModuleResolutionKind.Node10) return options;
  return {
    ...options,
    moduleResolution: ModuleResolutionKind.Bundler,
    resolvePackageJsonExports: false,
    resolvePackageJsonImports: false,
  };
}
