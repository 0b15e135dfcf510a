// What lies behind a run's path: the function and the constraints, from runtime/backdrop.py.

const SHARES = [0.005, 0.02, 0.06, 0.12, 0.2, 0.31, 0.44, 0.58, 0.73, 0.88];
const STRIP_PX = 1;
const FORBIDDEN = { color: "muted", opacity: 0.25, label: "zone interdite" };
const EDGE = { color: "ink", width: 1, label: "bord des contraintes" };
const EQUALITY = { color: "good", width: 1, label: "contrainte d’égalité" };
const UNSEEN = "Le bord d’une contrainte n’apparaît pas dans ce cadre.";

export const numbers = (values) => values.map((value) => value ?? NaN);

/** The function of [x, y] that has these values on the grid. With one axis, it ignores y. */
function interpolate(listed, [xs, ys]) {
  const values = numbers(listed);
  const locate = (value, axis) => {
    const position = ((value - axis[0]) / (axis.at(-1) - axis[0])) * (axis.length - 1);
    const index = Math.max(0, Math.min(axis.length - 2, Math.floor(position)));
    return [index, position - index];
  };
  return ([x, y]) => {
    const [i, s] = locate(x, xs);
    const row = (n) => (1 - s) * values[n * xs.length + i] + s * values[n * xs.length + i + 1];
    if (!ys) return row(0);
    const [j, t] = locate(y, ys);
    return (1 - t) * row(j) + t * row(j + 1);
  };
}

/** One polygon for all the strips, each reached from the same corner: separate ones show seams. */
function shade(panel, isForbidden) {
  const [width, height] = panel.size;
  const at = (x, y) => [panel.x.invert(x), panel.y.invert(y)];
  const corners = [];
  for (let top = 0; top < height; top += STRIP_PX) {
    const bottom = top + STRIP_PX;
    for (let x = 0, from = null; x <= width + 1; x++) {
      const inside = x <= width && isForbidden(at(x, top + STRIP_PX / 2));
      if (inside) from ??= x;
      else if (from !== null) {
        const strip = [[0, top], [from, top], [x, top], [x, bottom], [from, bottom], [from, top], [0, top]];
        corners.push(...strip.map((pixel) => at(...pixel)));
        from = null;
      }
    }
  }
  if (corners.length > 0) panel.area(corners, FORBIDDEN);
}

/** The values are the key under which the panel keeps the lines. */
function traceLevels(panel, values, axes, levels, style) {
  panel.contours(values, interpolate(values, axes), levels, style);
  panel.line([], style);
}

export function drawFunction(panel, { heights, name }, axes) {
  if (axes.length === 1) {
    const graph = numbers(heights).map((height, i) => [axes[0][i], height]);
    return panel.line(graph, { color: "muted", width: 1.5, label: `graphe de ${name}` });
  }
  const sorted = heights.filter(Number.isFinite).sort((a, b) => a - b);
  if (sorted.length === 0) return;
  const levels = SHARES.map((share) => sorted[Math.floor(share * sorted.length)]);
  traceLevels(panel, heights, axes, levels, { color: "contour", width: 1, label: `lignes de niveau de ${name}` });
}

/** Returns what the reader must be told about the constraints, if anything. */
export function drawConstraints(panel, { inequalities, equalities, set }, axes) {
  const excesses = [...inequalities, ...(set ? [set.outside] : [])].map((values) => interpolate(values, axes));
  if (excesses.length > 0) shade(panel, (point) => excesses.some((excess) => excess(point) > 0));
  const crossesZero = (values) => values.some((value) => value > 0) && numbers(values).some((value) => value <= 0);
  for (const [group, style] of [[inequalities, EDGE], [equalities, EQUALITY]]) {
    for (const values of group.filter(crossesZero)) traceLevels(panel, values, axes, [0], style);
  }
  if (set) {
    if (axes.length === 2) panel.dots(set.edge, { color: EDGE.color, width: 1.5 });
    else for (const x of new Set(set.edge.flat())) panel.vertical(x, { ...EDGE, dash: undefined });
    panel.line([], EDGE);
  }
  return [...inequalities, ...equalities].every(crossesZero) ? "" : UNSEEN;
}
