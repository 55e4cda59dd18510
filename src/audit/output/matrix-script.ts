// In the browser: names the cell of the kill matrix that the pointer or the arrow keys are on.

export function nameMatrixCells(): void {
  const matrix = document.getElementById('matrix-cells');
  if (!matrix) return;
  const caption = document.getElementById('matrix-cell') as HTMLElement;
  const rows = [...matrix.querySelectorAll<HTMLElement>('.matrix-row')];
  const columns = [...matrix.querySelectorAll<SVGAElement>('.matrix-columns a')];
  const steps: Partial<Record<string, [down: number, right: number]>> = {
    ArrowUp: [-1, 0],
    ArrowDown: [1, 0],
    ArrowLeft: [0, -1],
    ArrowRight: [0, 1],
  };
  let cell: { row: HTMLElement; column: SVGAElement } | undefined;

  function pointAt(row: HTMLElement | undefined, column: SVGAElement | undefined): void {
    if (!row || !column) return;
    for (const part of Object.values(cell ?? {})) part.classList.remove('pointed');
    cell = { row, column };
    for (const part of [row, column]) part.classList.add('pointed');
    const middle = new DOMPoint(columns.indexOf(column) + 0.4, 0.5);
    const drawn = [...row.querySelectorAll('path')].find((path) => path.isPointInStroke(middle));
    caption.textContent = [column.textContent, drawn?.dataset.name ?? 'not reached', row.dataset.name].join(' · ');
  }

  matrix.addEventListener('pointermove', ({ clientX, clientY, target }) => {
    const row = document.elementsFromPoint(clientX, clientY).find((under) => under.matches('.matrix-row'));
    pointAt(row as HTMLElement | undefined, (target as Element).closest<SVGAElement>('.matrix-columns a') ?? undefined);
  });
  matrix.addEventListener('keydown', (event) => {
    const step = steps[event.key];
    if (event.key === 'Enter') cell?.column.dispatchEvent(new MouseEvent('click', { bubbles: true }));
    if (!step || event.altKey || event.metaKey) return;
    event.preventDefault();
    const shown = rows.filter((row) => !row.hidden);
    if (!cell || cell.row.hidden) pointAt(shown[0], columns[0]);
    else pointAt(shown[shown.indexOf(cell.row) + step[0]], columns[columns.indexOf(cell.column) + step[1]]);
    if (!cell) return;
    // The column is as tall as the whole matrix, so only its position across is wanted.
    const name = cell.row.firstElementChild as HTMLElement;
    name.scrollIntoView({ block: 'nearest', inline: 'nearest' });
    const { left, right } = cell.column.getBoundingClientRect();
    const [from, to] = [name.getBoundingClientRect().right, matrix.getBoundingClientRect().left + matrix.clientWidth];
    matrix.scrollLeft += Math.min(0, left - from) + Math.max(0, right - to);
  });
}
