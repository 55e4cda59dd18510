# Model-labelled. A line that matches is unproductive, with the statement or property that it opens.
source: apps/client of the repository docmost/docmost at 549cf7c00
files:
  - src/features/{space,group,workspace}/queries/*
  - src/features/{auth,user}/**
kinds:
  toasts: '^notifications\.show\(|^const errorMessage ='
  spinners: '^setIsLoading\(|^const \[isLoading, set|^(loading|isLoading)=\{'
