# Model-labelled. A line that matches is unproductive, with the statement or property that it opens.
source: apps/client of the repository ghostfolio/ghostfolio at c542997d2
files: src/app/components/{admin,user-account,home}*/**/*.component.ts
kinds:
  toasts: '^(this\.snackBarRef = )?this\.(snackBar\.open|notificationService\.alert)\('
  spinners: '^(this\.|(protected|public) (readonly )?)isLoading\w*( =|\.set\()'
  icons: '^addIcons\('
  change detection: '^this\.changeDetectorRef\.markForCheck\('
