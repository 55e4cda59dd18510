# Model-labelled. A line that matches is unproductive, with the statement or property that it opens.
source: frontend of the repository stonith404/pingvin-share at 4f9a502e
files: src/{components,pages}/{auth,account,admin}/**/*.tsx
kinds:
  toasts: '^toast\.\w+\(|^\.catch\(toast\.|^\.then\(\(\) => toast\.'
  spinners: '^set(Is)?Loading\(|^const \[(isL|l)oading, |^(isL|l)oading=\{'
