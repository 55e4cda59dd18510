// What a framework is only told, and never runs as a statement, still gets a mutant where it decides behaviour.
import { expect, it } from 'vitest';
import { planned } from './planned.js';

const nest = (entry: string) =>
  `import { Module } from '@nestjs/common';\n@Module({ providers: [\n${entry},\n] }) class A {}`;
const angular = (entry: string) => `export const config = { providers: [\nprovideRouter(routes),\n${entry},\n] };`;
const component = (option: string, member = '') =>
  `import { Component, HostListener } from '@angular/core';\n@Component({ template: '',\n${option} }) class A { ${member}\nf() {} }`;
const page = (field: string) => `<script setup>\ndefinePageMeta({\n${field},\n});\n</script>`;
const setup = (code: string) => `<script setup lang="ts">\n\n${code};\n</script>`;
const middleware = (field: string) => `export default auth;\nexport const config = {\n${field},\n};`;

it.each([
  ['a.ts', nest('{ provide: APP_GUARD, useClass: SignedIn }'), '{ provide: APP_GUARD, useClass: SignedIn },'],
  ['a.ts', nest('{ provide: APP_PIPE, useValue: new ValidationPipe({ whitelist: true }) }'), 'true'],
  ['a.ts', nest('{ provide: APP_INTERCEPTOR, useClass: LoggingInterceptor }'), undefined],
  ['a.ts', nest('HivesService'), undefined],
  ['a.ts', nest("{ provide: 'QUEUE', useFactory: (config) => connect(config.url), inject: [Config] }"), undefined],
  ['a.ts', angular('provideHttpClient(withInterceptors([addToken]))'), 'addToken'],
  ['a.ts', angular('provideAppInitializer(loadSession)'), 'provideAppInitializer(loadSession),'],
  ['a.ts', angular('provideAnimations()'), undefined],
  ['a.ts', 'export const auth = NextAuth({\nproviders: [\nGitHub,\n] });', 'GitHub,'],
  ['a.ts', component("host: { '(keydown.escape)': 'close()' }"), "'(keydown.escape)': 'close()'"],
  ['a.ts', component("host: { role: 'list' }"), undefined],
  ['a.ts', component('', "@HostListener('window:resize')"), "@HostListener('window:resize')"],
  ['a.ts', "import { Column } from 'typeorm';\nclass A {\n@Column({ unique: true, select: false })\nhash; }", 'false'],
  ['a.ts', "import { Column } from 'typeorm';\nclass A {\n@Column({ nullable: true })\nnote; }", undefined],
  ['a.astro', '<main>\n<h1>Hives</h1>\n<Header />\n</main>', '<Header />'],
  ['a.astro', '<Layout>\n<h1>Hives</h1>\n<Header />\n</Layout>', undefined],
  ['a.vue', page("middleware: 'auth'"), "middleware: 'auth',"],
  ['a.vue', page("middleware: ['admin']"), "'admin'"],
  ['a.vue', page('requiresAuth: true'), 'requiresAuth: true,'],
  ['a.vue', page("layout: 'wide'"), undefined],
  ['a.vue', setup('withDefaults(defineProps<Props>(), { limit: 10 })'), '10'],
  ['a.vue', setup('defineModel({ default: true })'), 'true'],
  ['a.vue', setup('const { limit = 4 } = defineProps<Props>()'), '4'],
  ['a.vue', setup('defineProps({ limit: { required: true } })'), undefined],
  ['a.vue', setup('defineOptions({ inheritAttrs: false })'), undefined],
  ['src/proxy.ts', middleware("matcher: ['/orders/:path*']"), "'/orders/:path*'"],
  ['middleware.ts', middleware("runtime: 'nodejs'"), undefined],
])('%s: %s', async (path, source, broken) => {
  const { mutants } = await planned(source, { change: { lines: [3] } }, path);
  expect(mutants[0]?.original.trim()).toBe(broken);
});
