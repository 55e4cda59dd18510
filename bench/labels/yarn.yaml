# Model-labelled. A line that matches is unproductive, with the statement or property that it opens.
source: src of the repository yarnpkg/yarn at c2dda503f
files: cli/commands/{login,logout,owner,team,tag,publish,link,unlink,remove,pack,version}.js
kinds:
  progress reports: '^reporter\.(step|info|success|warn)\('
  help text: '^commander\.(description|usage)\('
  invariants: '^invariant\('
