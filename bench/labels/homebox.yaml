# Model-labelled. A line that matches is unproductive, with the statement or property that it opens.
source: frontend of the repository sysadminsmedia/homebox at 8222a88d
files: components/*/CreateModal.vue
kinds:
  toasts: '^toast\.\w+\('
  spinners: '^loading\.value =|^const loading = ref'
