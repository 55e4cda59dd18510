# Model-labelled. A line that matches is unproductive, with the statement or property that it opens.
source: frontend of the repository go-vikunja/vikunja at 762dc4ebe
files: src/stores/*.ts
kinds:
  toasts: '^success\('
  spinners: '^const cancel = setModuleLoading\(|^cancel\(\)|^(function )?set(Is|Bucket)Loading\w*\(|^stopLoading\(|^(const )?isLoading\w*(\.value =| = ref|[:,])'
  hot reloading: '^if \(import\.meta\.hot\)'
