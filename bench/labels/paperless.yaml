# Model-labelled. A line that matches is unproductive, with the statement or property that it opens.
source: src-ui/src of the repository paperless-ngx/paperless-ngx at b0e0e8a35
files:
  - app/components/manage/{mail,workflows,saved-views}/**/*.component.ts
  - app/components/admin/{users-groups,trash,config}/*.component.ts
kinds:
  toasts: '^this\.toastService\.'
  spinners: '^this\.loading\w*\.set\(|^readonly loading\w* ='
  wording of dialogs: '^modal\.componentInstance\.(title|message|messageBold|btnClass|btnCaption) ='
