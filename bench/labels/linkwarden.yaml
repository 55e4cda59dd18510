# Model-labelled. A line that matches is unproductive, with the statement or property that it opens.
source: apps/web of the repository linkwarden/linkwarden at 7550ebb8
files: components/ModalContent/{New,Delete,Bulk}*.tsx
kinds:
  toasts: '^(const \w+ = )?toast\.\w+\('
  spinners: '^set\w*Load\w*\(|^const \[\w*[lL]oad\w*, set'
