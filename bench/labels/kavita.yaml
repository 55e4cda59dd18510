# Model-labelled. A line that matches is unproductive, with the statement or property that it opens.
source: UI/Web of the repository Kareadita/Kavita at ed7e9d4a6
files: src/app/{admin,user-settings}/**/*.component.ts
kinds:
  toasts: '^this\.toastr\.\w+\('
  spinners: '^(tap\(\(\) => )?(this\.)?(is(Checking|Loading|Saving|Sending|UploadingTheme)|loading(Members)?|searching)(: boolean)? = '
