# Model-labelled. A line that matches is unproductive, with the statement or property that it opens.
source: the repository mfts/papermark at 7ff2e657
files: components/{teams,domains,folders}/*.tsx
kinds:
  toasts: '^toast\.(error|success)\('
  spinners: '^set(Loading|Submitting|Deleting|SavingRedirect)\(|^const \[(loading|submitting|deleting|savingRedirect), |^loading=\{'
