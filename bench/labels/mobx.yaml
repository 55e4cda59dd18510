# Model-labelled. A line that matches is unproductive, with the statement or property that it opens.
source: the npm package mobx 6.13.5
files: src/{internal,core/spy,types/observablemap,types/observableset,types/observablevalue}.ts
kinds:
  reports to the spy: '^spyReport\w*\(|^const notifySpy\b|^(\} else )?if \((__DEV__ && )?(notifySpy|isSpyEnabled|runInfo\.notifySpy)'
  checks in development: '^if \(__DEV__\b|^warnAboutProxyRequirement\(|^checkIfState\w+\('
