// What the kill matrix adds to the report's style sheet.

export const matrixStyle = `
.matrix-legend { display: flex; flex-wrap: wrap; gap: .25rem 1.25rem; margin-top: .5rem; }
.matrix-legend svg { width: 11px; height: 11px; }
.matrix-legend i { display: inline-block; width: 4px; height: 11px; }
.matrix-legend input { margin: 0; vertical-align: -2px; }
#matrix path { stroke-width: 1; }
.cell-killed { stroke: light-dark(#1f9463, #35b37e); }
.cell-failed { stroke: #35b37e66; }
.cell-passed { stroke: #ee5a6447; }
.cell-untried { stroke: #9aa1af47; }
#matrix .flagged { box-shadow: inset 4px 0 var(--red); }
#matrix-cell { position: sticky; top: var(--top); z-index: 1; height: 2.6rem; background: var(--surface); padding: .6rem 1rem; overflow-y: hidden; border-bottom: 1px solid var(--line); font-size: 13px; line-height: 1.4rem; }
:root:not(.scripted) #matrix-cell { display: none; }
.matrix { --names: 17rem; max-height: calc(100dvh - var(--top, 5rem) - 5rem); overflow: auto; isolation: isolate; font-size: 12px; outline: 0; }
.panel > #matrix-cells, #matrix-cells .matrix-name { scroll-margin-top: calc(var(--top, 5rem) + 4rem); }
.panel:has(> .matrix:focus-visible) { outline: 2px solid var(--link); }
.matrix-grid { position: relative; width: max-content; }
.matrix-head, .matrix-row { display: flex; height: 20px; }
.matrix :is(.matrix-head, .matrix-row) > svg { flex: none; height: 100%; }
.matrix-head { position: sticky; top: 0; z-index: 3; height: 26px; background: var(--surface); color: var(--quiet); }
.matrix-head rect { fill: var(--surface); stroke: var(--line); }
.matrix-head text { fill: var(--quiet); }
.matrix-name, .matrix-file { position: sticky; left: 0; z-index: 2; flex: none; width: var(--names); padding-inline: .75rem .5rem; background: var(--surface); white-space: nowrap; }
.matrix-name { display: flex; gap: .5rem; align-items: center; justify-content: space-between; color: inherit; }
.matrix-name span, .matrix-file { overflow: hidden; text-overflow: ellipsis; }
.matrix-name b { color: var(--quiet); font-weight: 400; }
.matrix-file { color: var(--quiet); font: 12px/20px var(--mono); }
.matrix-group { position: relative; border-top: 1px solid var(--line); }
.matrix-group:not(:has(.matrix-row:not([hidden]))) { display: none; }
#matrix .matrix-row path { stroke-width: .88; stroke-dasharray: .88 .12; }
.matrix-row.pointed, .matrix-row.pointed .matrix-name { background: color-mix(in srgb, var(--link) 14%, var(--surface)); }
.matrix-columns { position: absolute; inset: 0 0 0 var(--names); }
.matrix-columns svg { display: block; width: 100%; height: 100%; fill: transparent; }
.matrix-columns .pointed { fill: color-mix(in srgb, var(--link) 18%, transparent); }
#matrix:has(#fit:checked) {
  .matrix { max-height: none; }
  .matrix-grid { width: auto; }
  :is(.matrix-head, .matrix-row) > svg { flex: 1; width: 0; }
  .matrix-row path { stroke-dasharray: none; }
  .cramped, .tall .matrix-row .matrix-name *, .tall .matrix-name b { display: none; }
  .tall .matrix-group { min-height: 20px; }
  .tall .matrix-file { position: absolute; z-index: 3; margin-left: 4px; background: none; pointer-events: none; }
  .tall .matrix-row { height: 2px; }
  .tall .matrix-row path { stroke-width: 1; }
}
@media (max-width: 40rem) {
  .matrix { --names: 9.5rem; }
  #matrix-cell { height: 5.4rem; }
}
`;
