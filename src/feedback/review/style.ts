// What the review page adds to the report's style sheet. Marking a card changes no size, so nothing moves under the pointer.

const cards = `
.card:focus-within { outline: 2px solid var(--link); outline-offset: -1px; }
.card[data-mark=unproductive] > .code { filter: grayscale(1); }
.card[data-mark=productive] > footer { background: color-mix(in srgb, #35b37e 7%, var(--surface)); }
.card[data-mark=unproductive] > footer { background: color-mix(in srgb, #f0ad34 7%, var(--surface)); }
.marking { display: flex; flex: 1 1 32rem; flex-wrap: wrap; gap: .4rem; justify-content: end; color: var(--ink); }
.marking label { position: relative; flex: 1 1 13rem; }
.whole-hole { display: flex; flex-basis: 100%; flex-wrap: wrap; gap: .4rem; align-items: center; justify-content: end; }
.marking input { width: 100%; }
.unsaved input { padding-right: 4.75rem; border-color: var(--amber); }
.unsaved label::after { content: "not saved"; position: absolute; top: 50%; right: .6rem; translate: 0 -50%; color: var(--amber); font-size: 12px; }
.marking [aria-pressed]::before { display: inline-block; width: 1.1em; content: "○"; content: "○" / ""; text-align: left; }
.marking [aria-pressed=true] { border-color: var(--fill); background: color-mix(in srgb, var(--fill) 16%, var(--surface)); color: var(--tone); }
.marking [aria-pressed=true]::before { content: "✓"; content: "✓" / ""; }
button[aria-disabled=true] { border-color: var(--line); color: var(--quiet); cursor: default; opacity: .6; }
@media (max-width: 40rem) {
  .marking label { flex-basis: 100%; }
  .marking button { flex: 1; padding: .45rem .3rem; }
}
`;

const sidePanel = `
aside { position: fixed; z-index: 4; display: flex; flex-direction: column; overflow-y: auto; border: 1px solid var(--line); background: var(--surface); font-size: 14px; }
aside h2, #rules b { font-size: 15px; }
aside h3 { font: 600 13px var(--mono); }
.controls, #rules-body, .rule { display: grid; grid-template-columns: minmax(0, 1fr); gap: .6rem; align-content: start; }
#rules { border-top: 1px solid var(--line); }
#rules > summary { padding: .5rem 1rem; outline-offset: -2px; }
#rules-body { padding: .25rem 1rem 1rem; outline-offset: -2px; }
#rules-body[aria-busy=true] { cursor: progress; }
#learn, #overwrite { justify-self: start; border-color: var(--link); color: var(--link); }
.spread { display: flex; gap: .75rem; align-items: center; justify-content: space-between; }
.shortcuts { display: grid; grid-template-columns: 1fr 1fr; gap: .3rem; }
.shortcuts > :last-child { grid-column: span 2; }
.rule li { display: grid; padding: .3rem .6rem; border-left: 2px solid var(--line); background: var(--sunken); }
.rule li .quiet, .rule li code { font-size: 12px; }
progress { width: 100%; height: 6px; overflow: hidden; border: 0; border-radius: 3px; appearance: none; background: var(--line); }
::-webkit-progress-bar { background: var(--line); }
::-webkit-progress-value { background: var(--link); }
::-moz-progress-bar { background: var(--link); }
@media (min-width: 66rem) {
  .top, main, .keys { padding-inline: max(1.5rem, 50% - 45rem); }
  main, .keys { margin-right: 25rem; }
  aside { top: calc(var(--top, 3.25rem) + 1.5rem); right: max(1.5rem, 50% - 45rem); width: 23.5rem; max-height: calc(100vh - var(--top, 3.25rem) - 3rem); border-radius: 10px; }
  .controls { padding: 1rem; }
  #status { min-height: 3em; }
  #rules-summary { display: block; }
}
@media (max-width: 65.99rem) {
  body { padding-bottom: var(--bottom, 7rem); }
  aside { inset: auto 0 0; max-height: 70dvh; border-width: 1px 0 0; box-shadow: 0 -2px 12px #0002; }
  .controls { gap: .3rem; padding: .4rem 1rem; }
  #status { min-height: 1.5em; }
  #rules:not([open]) > summary { overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
  .shortcuts { display: none; }
}
`;

export const style = cards + sidePanel;
