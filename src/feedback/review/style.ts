// What the review page adds to the report's style sheet.

export const style = `
.card:focus-within { outline: 2px solid var(--link); outline-offset: -1px; }
.card:is([data-mark=productive], [data-mark=unproductive]):not(:focus-within) > .reasons,
.card[data-mark=unproductive]:not(:focus-within) .row.context { display: none; }
.card[data-mark=unproductive]:not(:focus-within) > .code { filter: grayscale(1); }
.card:is([data-mark=productive], [data-mark=unproductive]):not(:focus-within) > footer { border-top: 0; }
.marking { display: flex; flex: 1 1 24rem; gap: .4rem; justify-content: end; color: var(--ink); }
.marking input { flex: 0 1 14rem; width: 0; }
.marking [aria-pressed=true] { border-color: var(--fill); background: color-mix(in srgb, var(--fill) 16%, var(--surface)); color: var(--tone); }
.marking [aria-pressed=true]::before { content: "✓ "; content: "✓ " / ""; }
button:disabled { color: var(--quiet); cursor: default; opacity: .6; }
aside { display: flex; flex-direction: column; margin: 2.75rem 1rem 0; border: 1px solid var(--line); border-radius: 10px; background: var(--surface); font-size: 14px; }
aside h2 { font-size: 15px; }
aside h3 { font: 600 13px var(--mono); }
.desk, #lesson, .rule { display: grid; grid-template-columns: minmax(0, 1fr); gap: .6rem; align-content: start; }
.desk, #lesson { padding: 1rem; }
#lesson { overflow-y: auto; border-top: 1px solid var(--line); }
#lesson[aria-busy=true] > * { opacity: .55; transition: opacity .2s .2s; }
#learn { border-color: var(--link); color: var(--link); }
#said { min-height: 1.5em; }
.tally { display: flex; gap: .75rem; align-items: center; justify-content: space-between; }
.shortcuts { display: grid; grid-template-columns: 1fr 1fr; gap: .3rem; }
.rule li { display: grid; padding: .3rem .6rem; border-left: 2px solid var(--line); background: var(--sunken); }
.rule li .quiet, .rule li code { font-size: 12px; }
progress { width: 100%; height: 6px; overflow: hidden; border: 0; border-radius: 3px; appearance: none; background: var(--line); }
::-webkit-progress-bar { background: var(--line); }
::-webkit-progress-value { background: var(--link); }
::-moz-progress-bar { background: var(--link); }
@media (min-width: 66rem) {
  .top, main, .keys { padding-inline: max(1.5rem, 50% - 45rem); }
  main, .keys { margin-right: 25rem; }
  aside { position: fixed; top: 4.75rem; right: max(1.5rem, 50% - 45rem); width: 23.5rem; max-height: calc(100vh - 6.25rem); margin: 0; }
}
@media (max-width: 65.99rem) {
  #trouble { position: fixed; inset: auto 1rem 1rem; z-index: 2; }
}
`;
