// The page's style sheet. Each colour is a pair: light, then dark.

const colours = `
:root {
  color-scheme: light dark;
  --page: light-dark(#f7f6f3, #101216);
  --surface: light-dark(#ffffff, #181b21);
  --sunken: light-dark(#fbfaf8, #14161b);
  --line: light-dark(#e4e1da, #2a2f39);
  --ink: light-dark(#1d1f24, #e7e9ee);
  --quiet: light-dark(#62666f, #9aa1af);
  --link: light-dark(#2456c4, #8ab0ff);
  --red: light-dark(#bf2f3c, #ff858c);
  --green: light-dark(#17744a, #5fd39b);
  --amber: light-dark(#935c00, #f0b957);
  --violet: light-dark(#6d46c2, #b9a0ff);
  --mono: ui-monospace, "SF Mono", "Cascadia Mono", Menlo, Consolas, "DejaVu Sans Mono", monospace;
}
[data-theme=light] { color-scheme: light; }
[data-theme=dark] { color-scheme: dark; }
.killed, .added { --tone: var(--green); --fill: #35b37e; }
.survived, .removed { --tone: var(--red); --fill: #ee5a64; }
.unreached { --tone: var(--amber); --fill: #f0ad34; }
.inconclusive { --tone: var(--violet); --fill: #9b7df0; }
.not-run, .suppressed { --tone: var(--quiet); --fill: #9aa1af; }
.keyword { color: var(--violet); }
.string { color: light-dark(#0b6a73, #7fd4dc); }
.constant { color: var(--amber); }
.callee { color: var(--link); }
.comment { color: var(--quiet); font-style: italic; }
`;

const frame = `
* { box-sizing: border-box; }
main :is(a, button, input, summary, [id], [tabindex]) { scroll-margin-block: calc(var(--top, 5rem) + 1rem) calc(var(--bottom, 0px) + 1rem); }
body { margin: 0; background: var(--page); color: var(--ink); font: 15px/1.5 system-ui, sans-serif; overflow-wrap: anywhere; }
h1, h2, h3, p, ul, pre { margin: 0; }
ul { padding: 0; list-style: none; }
code, pre, kbd { font: 13px/1.65 var(--mono); font-variant-ligatures: none; }
a { color: var(--link); text-decoration: none; }
a:hover, p > a { text-decoration: underline; }
summary { cursor: pointer; }
button, input { padding: .2rem .65rem; border: 1px solid var(--line); border-radius: 6px; background: var(--surface); color: inherit; font: inherit; font-size: 13px; }
button { cursor: pointer; white-space: nowrap; }
button:hover { border-color: var(--quiet); }
:focus-visible { outline: 2px solid var(--link); outline-offset: -1px; }
[hidden], :root:not(.scripted) :is(button:not(#menu), #filter, .keys) { display: none !important; }
.quiet, .total, .intro { color: var(--quiet); }
.quiet { font-size: 13px; }
.total { font-weight: 400; font-variant-numeric: tabular-nums; }
.top, main, .keys { padding-inline: max(1rem, 50% - 33rem); }
.top { position: sticky; top: 0; z-index: 5; display: flex; gap: .5rem; align-items: center; min-height: 3.25rem; padding-block: .3rem; border-bottom: 1px solid var(--line); background: var(--page); }
.brand { margin-right: .75rem; color: inherit; font-size: 18px; font-weight: 750; letter-spacing: -.03em; white-space: nowrap; }
.brand::after { content: "."; color: var(--red); }
nav { border: 0; color: inherit; }
nav a { padding: .3rem .5rem; border-radius: 6px; color: inherit; font-size: 13px; white-space: nowrap; }
nav a:hover { background: var(--line); text-decoration: none; }
#filter { width: 8rem; }
@media (min-width: 50rem) {
  #menu { display: none; }
  nav { position: static; display: flex; flex: 1; flex-wrap: wrap; padding: 0; background: none; }
}
@media (max-width: 49.99rem) {
  #menu { margin-right: auto; }
  nav { inset: 3rem auto auto 1rem; max-width: calc(100vw - 2rem); max-height: calc(100dvh - 4rem); padding: .4rem; border: 1px solid var(--line); border-radius: 10px; background: var(--surface); box-shadow: 0 4px 16px #0003; }
  nav a { display: block; padding: .5rem .75rem; font-size: 15px; }
}
#matches:not(:empty) { margin-top: 1.5rem; }
section { margin-top: 2.75rem; }
h2 { font-size: 20px; letter-spacing: -.015em; }
.label { margin-bottom: .2rem; color: var(--quiet); font-size: 13px; }
.keys { display: flex; flex-wrap: wrap; gap: .5rem 1.5rem; margin-block: 3rem; }
kbd { padding: .05rem .35rem; border: 1px solid var(--line); border-radius: 4px; background: var(--surface); font-size: 12px; }
`;

const overview = `
.overview { display: grid; gap: .9rem; margin-top: 3rem; }
.headline { display: flex; gap: 2rem; align-items: end; justify-content: space-between; margin-bottom: .4rem; }
h1 { margin-bottom: .35rem; font-size: clamp(24px, 4vw, 36px); line-height: 1.15; letter-spacing: -.025em; }
.score { flex: none; font-size: clamp(30px, 5vw, 48px); font-weight: 700; line-height: 1; letter-spacing: -.03em; text-align: right; }
.score small { display: block; margin-top: .3rem; color: var(--quiet); font-size: 13px; font-weight: 400; letter-spacing: 0; }
.bar { width: 100%; height: 12px; border-radius: 6px; background: var(--line); }
.bar rect { fill: var(--fill); stroke: var(--page); stroke-width: 2; vector-effect: non-scaling-stroke; }
.legend { display: flex; flex-wrap: wrap; gap: .25rem 1.5rem; }
.legend li::before { content: ""; display: inline-block; width: .6em; height: .6em; margin-right: .5em; border-radius: 50%; background: var(--fill); }
.notice { display: grid; gap: .4rem; padding: .8rem 1rem; border: 1px solid color-mix(in srgb, var(--fill) 30%, transparent); border-radius: 10px; background: color-mix(in srgb, var(--fill) 7%, var(--surface)); font-size: 14px; }
.notice :is(h2, h3) { color: var(--tone); font-size: 14px; letter-spacing: 0; }
.notice li + li { margin-top: .3rem; }
.overview + .notice, .overview + .intro, .notice + .intro { margin-top: 1.5rem; }
`;

const cards = `
.card, .panel { margin-top: 1rem; overflow: clip; border: 1px solid var(--line); border-radius: 10px; background: var(--surface); }
.card { content-visibility: auto; contain-intrinsic-size: auto 22rem; }
.card > header, .card > footer { display: flex; flex-wrap: wrap; gap: .25rem .75rem; align-items: center; padding: .65rem 1rem; }
.card > header .quiet { margin-left: auto; }
.card > footer { padding-block: .5rem; border-top: 1px solid var(--line); color: var(--quiet); }
.card h3 { font: 600 14px var(--mono); }
.address { color: var(--quiet); font: 12px var(--mono); }
.card h3 a { color: inherit; }
.card > .code { border-bottom: 1px solid var(--line); }
.badge { flex: none; padding: 0 .55rem; border-radius: 1rem; background: color-mix(in srgb, var(--fill) 15%, var(--surface)); color: var(--tone); font: 600 12px/20px system-ui, sans-serif; white-space: nowrap; }
.reasons { display: grid; gap: .7rem; padding: .85rem 1rem; font-size: 14px; }
.card.same-hole { margin-top: .4rem; margin-left: 1.5rem; }
.hole { padding-left: .7rem; border-left: 3px solid var(--line); }
.reasons strong { font-weight: 600; }
:is(.reasons, .proof) li { display: flex; flex-wrap: wrap; gap: 0 .6rem; align-items: baseline; }
.quiet code { color: var(--ink); font-size: 12px; }
.more > summary { width: fit-content; color: var(--quiet); font-size: 13px; }
.message { padding: .6rem .8rem; border: 1px solid var(--line); border-radius: 6px; background: var(--sunken); font-size: 12px; white-space: pre-wrap; }
.entry:not([hidden]) ~ .entry { border-top: 1px solid var(--line); }
.entry > summary { display: flex; flex-wrap: wrap; gap: .15rem .75rem; align-items: center; padding: .6rem 1rem; border-radius: 9px; font-size: 14px; outline-offset: -2px; }
.entry > summary::-webkit-details-marker, .mutated > summary::-webkit-details-marker { display: none; }
.entry > summary::before { content: ""; width: 6px; height: 6px; border: solid var(--quiet); border-width: 0 1.5px 1.5px 0; rotate: -45deg; }
.entry[open] > summary::before { rotate: 45deg; }
.entry .name { flex: 1 1 14rem; }
.entry code.name { font-weight: 600; }
.entry .bar { width: 6rem; height: 8px; }
.entry .time { min-width: 2.5rem; text-align: right; font-variant-numeric: tabular-nums; }
.entry > .code + .reasons { padding-top: .75rem; }
.entry > .reasons { padding: 0 1rem 1rem 2.1rem; }
.group { display: grid; grid-template-columns: repeat(auto-fit, minmax(16rem, 1fr)); gap: .25rem 2rem; padding: .6rem 1rem; font-size: 14px; }
`;

const code = `
.code { padding-block: .4rem; border-top: 1px solid var(--line); background: var(--sunken); }
.row { display: flex; align-items: baseline; padding-right: 1rem; font: 13px/1.65 var(--mono); }
.row > code { flex: 1; min-width: 0; white-space: pre-wrap; tab-size: 2; }
.number, .sign { flex: none; color: var(--quiet); user-select: none; }
.number { width: 3.5rem; padding-right: .75rem; font-size: 12px; text-align: right; }
.sign { width: 1.25rem; }
.gap { color: var(--quiet); }
.removed, .added { background: color-mix(in srgb, var(--fill) 11%, transparent); }
:is(.removed, .added) .sign { color: var(--tone); font-weight: 700; }
mark { padding-block: 1px; border-radius: 3px; background: color-mix(in srgb, var(--fill) 32%, transparent); }
mark, mark > span[class] { color: var(--ink); }
.listing > .context code, .listing > .context code * { color: var(--quiet); }
.listing .badge, .account { margin-left: 1rem; }
.listing .badge { line-height: 18px; }
.account { max-width: 35%; color: var(--quiet); font: 12px system-ui, sans-serif; text-align: right; }
.accounted { box-shadow: inset 3px 0 var(--line); }
.mutated > summary { box-shadow: inset 3px 0 var(--fill); }
.mutated:is(.survived, .unreached, .inconclusive, [open]) > summary, .mutated > summary:hover { background: color-mix(in srgb, var(--fill) 8%, transparent); }
.proof { display: grid; gap: .6rem; padding: .75rem 1rem .75rem 3.5rem; border-block: 1px solid var(--line); background: var(--surface); font-size: 14px; }
.proof .code { border: 1px solid var(--line); border-radius: 6px; }
@media (max-width: 40rem) {
  .number { width: 2.5rem; }
  .proof { padding-left: 1rem; }
  #filter { width: 6rem; }
  input { font-size: 16px; }
}
`;

export const style = [colours, frame, overview, cards, code].join('');
