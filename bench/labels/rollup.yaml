# Model-labelled. A line that matches is unproductive, with the statement or property that it opens.
source: src of the repository rollup/rollup at 89bda2cd8
files: "{Bundle,Graph,rollup/rollup,utils/renderChunks}.ts"
kinds:
  timers: '^(time(Start|End)|initialiseTimers)\(|^if \(inputOptions\.perf\)'
