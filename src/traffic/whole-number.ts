// Reads a count as spreadsheets write it, in any country.

/** Groups of three, or of two before the last three as in India. */
const grouped = /^[1-9]\d{0,2}([,.'’\s])(?:\d{2,3}\1)*\d{3}(?=$|(?!\1)[.,]0+$)/;

/** Views are whole, so `1.234` can only be a thousand and more. Undefined for what is not a whole number. */
export function wholeNumberIn(cell: string): number | undefined {
  if (/^[-–—]?$/.test(cell)) return 0;
  const digits = cell.match(grouped)?.[0].replace(/\D/g, '') ?? cell.match(/^\+?\d+(?:[.,]\d+)?(?:e\+?\d+)?$/i)?.[0];
  const value = Number(digits?.replace(',', '.'));
  return Number.isSafeInteger(value) ? value : undefined;
}
