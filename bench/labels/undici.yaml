# Model-labelled. A line that matches is unproductive, with the statement or property that it opens.
source: the npm package undici 6.21.0
files: lib/{core/diagnostics,core/request,dispatcher/client}.js
kinds:
  internal assertions: "^assert[(.]"
  diagnostics channels: '^(if \()?channels\.|diagnosticsChannel\.channel\(|^if \(\w+Debug[lL]og\.enabled'
