# Model-labelled. A line that matches is unproductive, with the statement or property that it opens.
source: frontend of the repository seanmorley15/AdventureLog at 5673ef5b
files: src/lib/components/{*Modal,cards/*}.svelte
kinds:
  toasts: '^addToast\('
  spinners: '^(let )?(isDuplicating|previewLoading|updatingItemId)\b[^=]* = |^\{isDuplicating \?|^\{#if (previewLoading|updatingItemId)'
