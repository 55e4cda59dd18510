# Model-labelled. A line that matches is unproductive, with the statement or property that it opens.
source: the npm package @grpc/grpc-js 1.12.5
files: src/{subchannel,transport,resolving-call,retrying-call,load-balancing-call,resolver-dns}.ts
kinds:
  traces: '^(this\.|logging\.)?\w*[tT]race\('
  channelz: '^this\.(channelzTrace|childrenTracker|callTracker|streamTracker)\.'
