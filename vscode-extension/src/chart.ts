// The best time of a search so far, as SVG. The page that holds it has the colours.

import { BestSoFar } from "./protocol";

const [width, height] = [420, 190];
const plot = { left: 56, right: width - 12, top: 12, bottom: height - 24 };

const units = [["s", 1], ["ms", 1e-3], ["us", 1e-6]] as const;

function describeDuration(seconds: number): string {
  const rounded = Number(seconds.toPrecision(3));
  const [unit, size] = units.find(([, size]) => rounded >= size) ?? ["ns", 1e-9];
  return `${Number((rounded / size).toPrecision(3))} ${unit}`;
}

/** The scale is logarithmic, since the original may take 100 times as long as the rest. */
export function chartOf(samples: BestSoFar[]): string {
  const last = samples.at(-1);
  if (!last) return "";
  const changes = samples.filter(({ best }, index) => best !== samples[index - 1]?.best);
  const exponents = changes.map(({ best }) => Math.log10(best));
  const lowest = Math.floor(Math.min(...exponents));
  const highest = Math.floor(Math.max(...exponents)) + 1;
  // Not the budget, since a search may end long before it is spent.
  const duration = Math.floor(last.elapsed) + 1;
  const x = (elapsed: number) => (plot.left + ((plot.right - plot.left) * elapsed) / duration).toFixed(1);
  const y = (seconds: number) =>
    (plot.bottom - ((plot.bottom - plot.top) * (Math.log10(seconds) - lowest)) / (highest - lowest)).toFixed(1);

  const grid = Array.from({ length: highest - lowest + 1 }, (_, index) => 10 ** (lowest + index)).map(
    (seconds) => `<line x1="${plot.left}" x2="${plot.right}" y1="${y(seconds)}" y2="${y(seconds)}"/>
      <text x="${plot.left - 8}" y="${y(seconds)}" dy="4" text-anchor="end">${describeDuration(seconds)}</text>`,
  );
  const stairs = changes.map(({ elapsed, best }, index) => (index === 0 ? `M${x(elapsed)} ${y(best)}` : `H${x(elapsed)}V${y(best)}`));
  const points = changes.map(({ elapsed, best }) => `<circle cx="${x(elapsed)}" cy="${y(best)}" r="3"/>`);
  const caption = `Best time of a call during the search: ${describeDuration(last.best)}`;
  return `<figure>
    <figcaption>${caption}</figcaption>
    <svg viewBox="0 0 ${width} ${height}" role="img" aria-label="${caption}">
      ${grid.join("")}
      <text x="${plot.left}" y="${height - 6}">0 s</text>
      <text x="${plot.right}" y="${height - 6}" text-anchor="end">${duration} s</text>
      <path d="${stairs.join("")}H${x(last.elapsed)}"/>
      ${points.join("")}
    </svg>
  </figure>`;
}
