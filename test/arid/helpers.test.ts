// Code is arid when only arid code uses it, wherever that code is.
import { expect, it } from 'vitest';
import { lastOutcome, outcomes } from './planning.js';

const helper = 'export function deviceKind(width) {\n  return width < 600 ? small() : large(); }';
const tracked = "import { deviceKind } from './sample';\nanalytics.track('Seen', { kind: deviceKind(innerWidth) });";

it('takes a helper that only telemetry calls, from another file', async () => {
  expect(await lastOutcome(helper, { files: { 'src/page.ts': tracked } })).toBe('telemetry/analytics');
});

it.each([
  ['the app calls too', { 'src/page.ts': `${tracked}\nlayOut(deviceKind(innerWidth));` }],
  ['a template calls too', { 'src/page.ts': tracked, 'src/A.vue': '<template>{{ deviceKind(1) }}</template>' }],
  ['nobody in the project calls', {}],
])('leaves a helper that %s', async (_, files) => {
  expect(await lastOutcome(helper, { files })).toBe('mutated');
});

it('takes a private method that only the log calls', async () => {
  const source = `class Orders {
    private describe(order) { return order.id + 1; }
    private total(order) { return order.net * 2; }
    pay(order) { this.logger.warn(this.describe(order), this.total(order)); charge(this.total(order)); } }`;
  expect(await outcomes(source)).toEqual(['nothing', 'logging/by-name', 'mutated', 'mutated']);
});

it("takes a helper whose result goes into a log's message of an error", async () => {
  const source = `const describe = (order) => order.id + 1;
    logger.error(\`Could not pay \${describe(order)}\`);`;
  expect((await outcomes(source))[0]).toBe('logging/by-name');
});

it.each([
  ['left += 5;', 'styling/styles'],
  ['{ left += 5; shut(); }', 'mutated'],
  ['if (save(left)) left = 0;', 'mutated'],
])('takes the sums and checks that only place an element: %s', async (step, outcome) => {
  const source = `function place(tip, edge) {
    let left = edge * 2;
    if (left > edge) left -= 5;
    else if (left < 0) ${step}
    tip.style.left = left; }`;
  expect((await outcomes(source)).slice(1, 3)).toEqual([outcome, outcome]);
});

it.each([
  ['Object.keys(hive)', 'logging/by-name'],
  ['saveAndList(hive)', 'mutated'],
])('takes a function that only looks for something to warn of: %s', async (value, outcome) => {
  const source = `export function check(hive) {
    const fields = ${value};
    if (fields.length < 3) return;
    logger.warn('Too many fields'); }`;
  expect((await outcomes(source))[1]).toBe(outcome);
});

it('takes state that only styles, with the effect that sets it', async () => {
  const source = `function Row() {
    const [shaded, setShaded] = useState(false);
    const [open, setOpen] = useState(false);
    useEffect(() => { setShaded(top > 0); });
    useEffect(() => { setOpen(top > 0); });
    return <p className={shaded ? 'dark' : 'light'}>{open && <Menu />}</p>; }`;
  expect((await outcomes(source)).slice(1, 5)).toEqual(['styling/classes', 'mutated', 'styling/classes', 'mutated']);
});

it("tells a user's timeout from the app's own", async () => {
  const source = `function save(hive, form, timeout) {
    hive.retryInterval = form.retryInterval;
    call(url, {
      timeout,
    });
    return {
      timeout: hive.timeout,
    }; }`;
  const found = await outcomes(source);
  expect([found[1], found[3], found[6]]).toEqual(['mutated', 'timing/timeout', 'mutated']);
});

it.each([
  ['preloadData(next);', 'view/performance'],
  ['open(next);', 'mutated'],
])("takes a template's handler if its function in the script is arid: %s", async (step, outcome) => {
  const source = `<script>function warm() { ${step} }</script><nav\nonmouseenter={warm}\nonfocus={() => warm()}></nav>`;
  expect((await outcomes(source, { path: 'Nav.svelte' })).slice(1)).toEqual([outcome, outcome]);
});

it.each([
  ['$effect(() => { console.warn(count); });', 'logging/console'],
  ['$effect(() => { save(count); });', 'mutated'],
])('takes an effect that only does arid work: %s', async (effect, outcome) => {
  expect(await lastOutcome(`<script>${effect}</script>`, { path: 'Count.svelte' })).toBe(outcome);
});
