// What the graph's page adds to the common style sheet.

export const graphStyle = `
.traffic { --fill: var(--link); }
.graph { margin: 1.5rem 0 0; }
.tools { display: flex; gap: .4rem; padding: .5rem; border-bottom: 1px solid var(--line); }
.tools button { min-width: 2.25rem; min-height: 2rem; }
:root:not(.scripted) .tools { display: none; }
select { width: 100%; max-width: 28rem; min-width: 0; margin-right: auto; padding: .2rem .4rem; border: 1px solid var(--line); border-radius: 6px; background: var(--surface); color: inherit; font: inherit; font-size: 13px; }
.frame { max-height: 75vh; overflow: auto; background: var(--sunken); }
.frame svg { display: block; margin: auto; }
.graph figcaption { padding: .6rem 1rem; border-bottom: 1px solid var(--line); }
#chosen:not(:empty) { position: sticky; bottom: 0; max-height: 30vh; overflow: auto; border-top: 1px solid var(--line); background: var(--surface); }
.ways { grid-template-columns: repeat(auto-fit, minmax(13rem, 1fr)); }
.line { fill: none; stroke: var(--quiet); stroke-width: 1.5; marker-end: url(#arrow); }
.line.unreached { stroke: var(--tone); stroke-width: 1.2; stroke-dasharray: 5 4; marker-end: url(#arrow-unreached); }
.dense .extra:not(.chosen) { display: none; }
.extra.unreached { stroke-opacity: .5; }
.line.chosen:not(.unreached) { stroke: var(--link); stroke-width: 2.5; marker-end: url(#arrow-chosen); }
#arrow { fill: var(--quiet); }
#arrow-unreached { fill: var(--amber); }
#arrow-chosen { fill: var(--link); }
.screen:hover { text-decoration: none; }
.screen > rect { fill: color-mix(in srgb, var(--fill) 10%, var(--surface)); stroke: var(--tone); }
.screen.unreached > rect { stroke-dasharray: 5 3; }
.screen:focus { outline: none; }
.screen:is(:hover, :focus) > rect { stroke: var(--link); stroke-width: 3; }
.screen > rect.traffic { fill: var(--link); stroke: none; }
.screen .route { fill: var(--ink); font: 600 12px var(--mono); }
.screen .facts { fill: var(--quiet); font-size: 11px; }
.screen .order { fill: var(--link); font-size: 12px; font-weight: 700; text-anchor: end; }
.survivors circle { fill: var(--red); }
.survivors text { fill: var(--surface); font-size: 11px; font-weight: 700; text-anchor: middle; }
.choosing :is(.screen:not(:focus), .line):not(.chosen) { opacity: .2; }
@media (max-width: 40rem) { select { font-size: 16px; } .score { display: none; } .frame { max-height: 60vh; } }
`;
