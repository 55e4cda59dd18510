# Model-labelled. A line that matches is unproductive, with the statement or property that it opens.
source: vue3 of the repository TandoorRecipes/recipes at d206eddbd
files: src/components/{dialogs,settings}/*.vue
kinds:
  toasts: '^useMessageStore\(\)\.add\w+\('
  spinners: '^\w*[lL]oading\.value =|^(const|let) \w*[lL]oading = ref|^Promise\.all\(promises\)\.finally\(\(\) => \w+Loading|^<v-card :loading="loading">|^<(div|v-icon) .*if="loading"'
