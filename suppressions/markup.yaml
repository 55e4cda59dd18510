# What only a template can say. The other rules apply to templates too.
version: 1
rules:
  - id: markup/translation-pipes
    reason: Only chooses the wording, in the user's language.
    paths: ["**/*.{html,ts}"]
    pattern:
      - call: ~{translate,transloco,i18n}
        holds: message
        keep: '\s\?\s|\w: [a-z]'
      - call: ~{i18nPlural,i18nSelect}
        keep: '\s\?\s|\w: [a-z]'
    examples:
      - |
        // file: app/cart.html
        <h1>{{ 'cart.title' | translate }}</h1>
    nearMisses:
      - |
        // file: app/cart.html
        <h1>{{ total | currency }}</h1>
      - |
        // file: app/cart.html
        <h1>{{ order.status | translate }}</h1>
      - |
        // file: app/cart.html
        <h1>{{ 'cart.count' | translate: { count: items.length } }}</h1>

  - id: markup/icons
    reason: Only decorates.
    paths: ["**/*.{vue,svelte,astro,html,component.ts}"]
    pattern:
      - element:
          - ~{Icon*,*Spinner,*Spacer,*Divider,*Separator}
          - "{*icons,@lucide,lucide-*,@iconify,astro-icon,@fortawesome}/**"
    examples:
      - |
        // file: Copy.svelte
        <script>import Copy from '~icons/carbon/copy';</script>
        <Copy />
    nearMisses:
      - |
        // file: Copy.svelte
        <script>import Copy from '~icons/carbon/copy';</script>
        <Copy onclick={copy} />
      - |
        // file: Hive.vue
        <template><IconPicker v-model="hive.icon" /></template>

  - id: markup/page-head
    reason: Only describes the page to the browser.
    paths: ["**/*.{vue,svelte,astro,html}"]
    pattern:
      - element: ~{link,meta}
        # An imported `Link` is a router's.
        except: "**#*"
      - call: ~{useHead,useSeoMeta}
        keep: '\s\?\s'
    examples:
      - |
        // file: Hives.vue
        <script setup>useHead({ title: 'Hives' });</script>
      - |
        // file: Head.astro
        <link rel="icon" href={icon.src} />
    nearMisses:
      - |
        // file: Head.astro
        <a href={icon.src}>Icon</a>
      - |
        // file: Menu.vue
        <script setup>import { Link } from '@inertiajs/vue3';</script>
        <template><Link
          :href="hive.url" /></template>
