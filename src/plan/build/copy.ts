// What the compiler makes of one copy of a file. Each question is a round trip to its process, so the answers are kept.
import type { Node } from 'typescript/ast';
import { type Checker, DiagnosticCategory, type Program, type Type, TypeFormatFlags } from 'typescript/sync';
import type { Range } from '../../syntax/operator.js';

export interface Problem {
  readonly code: number;
  readonly start: number;
}

/** A file's declarations: all that an importer can see of it. */
export interface Signature {
  readonly text: string;
  /** The compiler wrote `any` for a type that is too long to print, or that has no name outside its package. */
  readonly hasGaps: boolean;
}

const COPY_PREFIX = /waylay-\d+\./g;
const UNUSED_NAME = new Set([6133, 6138, 6192, 6196, 6198, 6199, 6205]);
/** A missing `tslib` or JSX runtime is reported once in a file, at its first use. No mutant causes it. */
const MISSING_RUNTIME = new Set([2343, 2354, 2807, 2875]);

export class Copy {
  readonly #types = new Map<Node, Type>();
  readonly #typeTexts = new Map<number, string | undefined>();
  #errors?: Problem[];
  #signature?: Signature;

  constructor(
    private readonly program: Program,
    private readonly name: string,
  ) {}

  get checker(): Checker {
    return this.program.getProject().checker;
  }

  nodeAt(range: Range): Node {
    return nodeAt(this.program.getSourceFile(this.name) as Node, range);
  }

  typeOf(node: Node): Type {
    const type = this.#types.get(node) ?? this.checker.getTypeAtLocation(node);
    this.#types.set(node, type);
    return type;
  }

  errors(): readonly Problem[] {
    const { program, name } = this;
    this.#errors ??= [...program.getSyntacticDiagnostics(name), ...program.getSemanticDiagnostics(name)]
      .filter(({ category, code }) => category === DiagnosticCategory.Error && !MISSING_RUNTIME.has(code))
      .map(({ code, pos }) => ({ code, start: pos }));
    return this.#errors;
  }

  signature(): Signature {
    if (!this.#signature) {
      const { outputFiles, diagnostics } = this.program.getDeclarationEmit([this.name]);
      const text = [...outputFiles.values()].map((file) => file.text.replace(COPY_PREFIX, '')).join('');
      this.#signature = { text, hasGaps: diagnostics.length > 0 };
    }
    return this.#signature;
  }

  /** Each copy has types of its own, so the types of two copies are compared as text. */
  typeOfNameAt(offset: number): string | undefined {
    if (!this.#typeTexts.has(offset)) {
      const type = this.checker.getTypeAtPosition(this.name, offset);
      const text = type && this.checker.typeToString(type, undefined, TypeFormatFlags.NoTruncation);
      this.#typeTexts.set(offset, text?.replace(COPY_PREFIX, ''));
    }
    return this.#typeTexts.get(offset);
  }
}

export function isAboutUnusedName({ code }: Problem): boolean {
  return UNUSED_NAME.has(code);
}

/** The smallest node that holds the range. */
function nodeAt(node: Node, range: Range): Node {
  const inner = node.forEachChild((child) => (child.pos <= range[0] && range[1] <= child.end ? child : undefined));
  return inner ? nodeAt(inner, range) : node;
}
