# Icons and other pictures, which only decorate.
version: 1
rules:
  - id: styling/pictures
    reason: Only draws an icon, or the outline of a view that has yet to load.
    pattern:
      - file:
          [
            "**/{icon,icons,svg,svgs,illustrations,logos}/**/*.{jsx,tsx,vue,svelte}",
            "**/*{skeleton,Skeleton}.{jsx,tsx,vue,svelte}",
          ]
    # Only for a file with no handler, and that wraps nothing.
    exceptFilesWith: ['\son[A-Z:]\w*=|\sonclick=|\s@[\w:.-]+=|\bchildren\b|<slot\b']
    examples:
      - |
        // file: src/hive-list-skeleton.tsx
        export const Rows = ({ count }) => Array.from({ length: count + 1 }, Row);
    nearMisses:
      - |
        // file: src/icons/picker.tsx
        export const Picker = ({ pick }) => <Grid onPick={pick} />;

  - id: styling/icon-lists
    reason: Only lists icons.
    pattern:
      - file: "**/{icons,*[-.]icons,icon-{map,list,names,registry},icon{Map,List}}.{js,jsx,ts,tsx}"
    # Only for a file that loads nothing, and has no handler.
    exceptFilesWith: ['\bawait\b|\bfetch\(|\son[A-Z]\w*=']
    examples:
      - |
        // file: src/icons.ts
        export const all = [{ name: 'bee', component: Bee }, { name: 'hive', component: Hive }];
    nearMisses:
      - |
        // file: src/icons.ts
        export const search = async (word) => await db.icons.find(word);

  - id: styling/indicators
    reason: Only a spinner, a chevron or a drawing, or the condition that picks one.
    pattern:
      - element:
          - ~{svg,{,Icon,Mdi,Lucide}{Chevron,Caret}*,*Spinner,*SpinnerIcon,{,Icon}Loader{2,Circle}{,Icon},LoaderIcon,IconLoading,LoadingIcon}
          - ~{{Meter,Progress,Slider}{,.}{Track,Indicator,Range},{Tooltip,Popover}{,.}Arrow}
        chosen: true
      - element: ~{div,span,i,*Icon,Loader*}
        tag: \b(animate-spin|fa-spin|spinner-border|loading-spinner)\b
        chosen: true
      - element: ~{div,span,i}
        tag: \saria-hidden="true"
        chosen: true
        spreads: false
    examples:
      - "export const mark = open || last ? <ChevronUp /> : <ChevronDown />;"
      - export const mark = saving && <Spinner />;
      - |
        // file: Mark.vue
        <template><svg v-if="open && !last" /><svg v-else /></template>
      - |
        // file: Mark.svelte
        {#if saving && !late}<Spinner />{/if}
    nearMisses:
      - "export const list = loading ? <Spinner /> : <Hives />;"
      - |
        // file: List.vue
        <template><Spinner v-if="loading" /><ul v-else /></template>
      - |
        // file: List.svelte
        {#if loading}<Spinner />{:else}No hives{/if}
      - |
        // file: app/list.html
        <mat-spinner *ngIf="loading; else hives" />

  - id: styling/icons
    reason: Only decorates.
    pattern:
      - element:
          - ~{svg,path,*Icon,*Logo,Icons.*,*Separator,*Divider,*Skeleton}
          - "{lucide-*,react-icons/*,react-feather,@heroicons/**,@tabler/icons*,@radix-ui/react-icons,@mui/icons-material**,@phosphor-icons/**,@ant-design/icons}#**"
          - ./**/icons{,/*}.*#*
          - "{**/icons,**/icons/*,*-icons,*-icons/**}#**"
      # A picture that ships with the app.
      - element: ~{img,Image,NuxtImg}
        tag: \ssrc=(\{\w+\(|\{)?["'][^"'{]+\.(png|svg|jpe?g|webp|gif)["']
      - attribute: ["*{icon,logo}", "icon{Left,Right,Start,End}"]
      - property: "{*icon,iconName}"
        holds: component
      - property: "*"
        holds: picture
        covers: line
        spreads: false
      # The name of an icon in Iconify, UnoCSS, Material Design Icons, PrimeIcons, Font Awesome or Bootstrap Icons.
      - text: ^(i-[a-z\d-]+:|i-(lucide|heroicons|mdi|ph|tabler|carbon)-|(mdi|lucide|ph|tabler|heroicons|carbon|ion|material-symbols):|mdi-|pi pi-|bi bi-|(fa[srlb]?|fa-\w+) fa-)[\w -]+$
        spreads: false
      - file: "**/app/{manifest,icon,apple-icon}.{js,jsx,ts,tsx}"
      - read: [~**.icons.*, "~{lucide,mdi}*"]
        spreads: false
    examples:
      - |
        import { Trash2 } from 'lucide-react';
        export const item = {
          icon: <Trash2 /> };
      - |
        export const item = {
          icon: Honey, // here
        };
      - |
        import queen from './queen.svg';
        export const marks = {
          queen, // here
        };
      - |
        import { Sun } from 'lucide-react';
        export const marks = {
          fair: Sun, // here
        };
      - |
        export const item = {
          icon: h(Honey, { strokeWidth: 1.5 }), // here
        };
      - export const mark = 'mdi-bee';
      - export const bee = <img src="/bee.png" />;
      - |
        // file: app/manifest.ts
        export default () => ({ display: 'standalone' });
      - |
        export const logo = <svg viewBox="0 0 9 9"><path
          d="M0 0L9 9" /></svg>;
      - |
        export const menu = <Menu>
          <MenuSeparator /> {/* here */}
          <MenuItem onClick={leave} />
        </Menu>;
    nearMisses:
      - |
        import Hives from './Hives.vue';
        export const views = {
          hives: Hives, // here
        };
      - |
        import { search } from './api/icons';
        export const actions = {
          find: search, // here
        };
      - |
        import queen from './queen.svg';
        const marks = { // here
          Queen: queen, Virgin: queen,
        };
        export const markOf = (kind) => marks[kind] ?? none;
      - |
        export const item = {
          icon: h(Close, { onClick: shut }), // here
        };
      - export const photo = <img src={hive.photo} />;
      - export const close = <CloseIcon onClick={shut} />;
      - "export const mark = done ? <TickIcon /> : <CrossIcon />;"
      - export const chart = <svg>{bars}</svg>;
      - |
        save({
          icon: chosen });

  - id: styling/charts
    reason: Only says how a chart is drawn.
    exceptFilesWith: ^(?![\s\S]*['"][@\w/-]*(chart\.?js|echarts|apexcharts|highcharts|ng2-charts))
    pattern:
      property:
        [responsive, maintainAspectRatio, animation, interaction, tooltip, legend, scales, grid, axisLabel, dataLabels]
      wraps: functions
    examples:
      - |
        import { Chart } from 'chart.js';
        export const options = { legend: {
          display: hives.length > 1, // here
        } };
    nearMisses:
      - |
        import { Chart } from 'chart.js';
        export const series = {
          data: hives.map(weightOf), // here
        };
      - |
        import { Chart } from 'chart.js';
        export const options = { tooltip: { callbacks: { footer: (points) =>
          points.filter((point) => point.raw > 0).length, // here
        } } };
      - |
        export const options = { legend: {
          display: hives.length > 1, // here
        } };

  - id: styling/canvas
    reason: Only says how a map or a 3D scene is drawn.
    exceptFilesWith: ^(?![\s\S]*['"][@\w/-]*(maplibre|mapbox|leaflet|react-map-gl|threlte|three['"/]))
    pattern:
      - property: [paint, "{min,max}Zoom", tileSize, attribution]
      - property: layout
        keep: visibility
      - attribute: [position, rotation, scale, intensity, fov, toneMapping]
        holds: constant
    examples:
      - |
        import { Map } from 'maplibre-gl';
        export const layer = { id: 'hives', paint: {
          'circle-radius': 6, // here
        } };
    nearMisses:
      - |
        import { Map } from 'maplibre-gl';
        export const layer = { id: 'hives',
          filter: ['==', 'kind', kind], // here
        };
      - |
        export const room = { id: 'hall', layout: {
          rows: 6, // here
        } };
