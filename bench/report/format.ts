/** Three significant digits, rounded down so that a near miss never reads as its target. */
export function formatRatio(ratio: number): string {
  const step = 10 ** Math.max(-2, Math.floor(Math.log10(ratio)) - 2);
  const rounded = Math.floor(ratio / step + 1e-9) * step;
  const decimals = Math.max(0, -Math.round(Math.log10(step)));
  return `${rounded.toLocaleString("en-US", { minimumFractionDigits: decimals })}×`;
}
