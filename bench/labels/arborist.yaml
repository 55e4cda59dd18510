# Model-labelled. A line that matches is unproductive, with the statement or property that it opens.
source: the npm package @npmcli/arborist 8.0.0
files: lib/{arborist/*,tracker}.js
kinds:
  timers: '^(const \w+ = )?time\.(start|end)\(|^timeEnd\w*\(\)|^[\])}]*\.then\(timeEnd\)'
  progress trackers: '^this\.(add|finish)Tracker\('
