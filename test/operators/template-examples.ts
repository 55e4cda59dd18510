// Examples of the operators for templates, in the form of `examples.ts`. They are written in Vue's syntax.
export const templateExamples = {
  'force-branch': [
    ['<p v-show="open" />', '<p v-show="true" />'],
    ['<p v-if="user">{{ user.name }}</p>', '<p v-if="false">{{ user.name }}</p>'],
    ['<p v-if="rows.length">{{ rows[0].id }}</p>', '<p v-if="false">{{ rows[0].id }}</p>'],
    ['<p v-if="!user" /><p v-else>{{ user.name }}</p>', '<p v-if="true" /><p v-else>{{ user.name }}</p>'],
    ['<p v-if="open" /><p v-else />'],
  ],
  'empty-handler': [
    ['function save() {} later(save, 5)', 'function save() {} later(() => {}, 5)'],
    ["function save() {} rows.map(save); app.post('/', save)"],
    ['<a @click.prevent="go" />', '<a @click.prevent="() => {}" />'],
    ['<a @click="n++; go(n)" />', '<a @click="null; go(n)" />', '<a @click="n++; null" />'],
    ['<a @click.stop />'],
    [
      'x = <Row onPick={pick} setName={setName} size={size} />',
      'x = <Row onPick={() => {}} setName={setName} size={size} />',
      'x = <Row onPick={pick} setName={() => {}} size={size} />',
    ],
    ['x = <a onClick={go} />'],
  ],
  'one-way-binding': [
    ['<Field v-model:title="name" />', '<Field :title="name" />'],
    ['<input v-model="size" type="radio" value="s">', '<input  type="radio" value="s">'],
  ],
  'empty-binding': [
    ['<b :key="id">{{ total }}</b>', `<b :key="id">{{ '' }}</b>`],
    ['<b :disabled="busy" />', '<b :disabled="!busy" />'],
    ["<a :href='url' />", `<a :href='"/"' />`],
    [
      '<Price :amount="a * b" :unit="unit" />',
      '<Price :amount="0" :unit="unit" />',
      '<Price :amount="a * b" :unit="undefined" />',
    ],
    ['<b v-text="total | money" />'],
  ],
  'drop-markup': [
    ['<option v-focus value="bee" id="a" />', '<option v-focus id="a" />'],
    ['<input v-focus type="password" />', '<input v-focus />'],
    ['<input v-focus type="checkbox" value="bee" />'],
    ['<a v-focus href="/help" id="a" />', '<a v-focus href="/" id="a" />'],
    ['<p v-focus><Cart /></p>', '<p v-focus></p>'],
    ['<p v-if="a" /><p v-else>None</p>', '<p v-if="a" />'],
    ['<p v-if="a" /><p v-else v-for="b in c" />'],
    ['<p v-focus><slot /></p>', '<p v-focus></p>'],
    ['<Picker v-if="a" item-value="id" flat />', '<Picker v-if="a" flat />'],
    ['<Tab v-if="a" value="hives" />', '<Tab v-if="a" />'],
    ['<TextInput v-if="a" type="password" />', '<TextInput v-if="a" />'],
    ['<button v-focus type="submit" />', '<button v-focus type="button" />'],
    ['<p v-focus><Cart ref="cart" /><Cart v-for="a in b" /><Transition /></p>'],
  ],
};
