// What a Node process reports for the channel's own use. Unlike events, notes reach no map and no report.

export interface FileRead {
  /** With no `by`, a file or folder that a program such as `grep` was given. */
  readonly file: string;
  /** The file whose code read it. */
  readonly by?: string;
}

export type Note =
  | ({ readonly kind: 'read' } & FileRead)
  /** The twin was kept from a store of which it cannot have a copy. */
  | { readonly kind: 'uncopied'; readonly what: string; readonly why: string; readonly hint?: string }
  /** A driver has opened this SQLite file of the slot's own. */
  | { readonly kind: 'sqlite-file'; readonly path: string }
  /** A folder was made outside the copy, at this path and six random characters, so no other twin can meet it. */
  | { readonly kind: 'own-folder'; readonly path: string };
