# Model-labelled. A line that matches is unproductive, with the statement or property that it opens.
source: frontend of the repository mealie-recipes/mealie at b5643a939
files: composables/**/*.ts
kinds:
  toasts: '^alert\.\w+\('
  spinners: '^loading\.value =|^const loading = ref'
