# Model-labelled. A line that matches is unproductive, with the statement or property that it opens.
source: booklore-ui of the repository booklore-app/booklore at 0e4fb475
files: src/app/settings/**/*.component.ts
kinds:
  toasts: '^(error: \(\) => )?this\.(messageService\.add|show(Message|Success|Error))\('
