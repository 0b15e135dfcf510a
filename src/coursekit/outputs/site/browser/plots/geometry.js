// Plane geometry in pixels: clipping lines, tracing level sets.

const FAR = 1e9;

// Pulls a runaway point back along its direction, so that clipping keeps its precision.
function tame([x, y]) {
  const excess = Math.max(Math.abs(x), Math.abs(y)) / FAR;
  return excess > 1 ? [x / excess, y / excess] : [x, y];
}

// Liang and Barsky's algorithm: the fractions of the segment at which it enters and leaves.
function crossing(from, to, size, margin) {
  let enter = 0;
  let leave = 1;
  for (let axis = 0; axis < 2; axis++) {
    const delta = to[axis] - from[axis];
    const low = -margin - from[axis];
    const high = size[axis] + margin - from[axis];
    if (delta === 0 && (low > 0 || high < 0)) return null;
    if (delta === 0) continue;
    enter = Math.max(enter, Math.min(low / delta, high / delta));
    leave = Math.min(leave, Math.max(low / delta, high / delta));
  }
  return enter <= leave ? [enter, leave] : null;
}

export const coordinates = ([x, y]) => `${Math.round(x * 10) / 10} ${Math.round(y * 10) / 10}`;

/**
 * SVG path data for the part of a polyline that lies in a box of `size`, and where it first
 * leaves the box. A point that is not finite breaks the line; sub-pixel moves are merged.
 */
export function clipLine(pixels, size) {
  let data = "";
  let exit = null;
  let from = null;
  let penDown = false;
  for (const pixel of pixels) {
    if (!Number.isFinite(pixel[0] + pixel[1])) {
      from = null;
      penDown = false;
      continue;
    }
    const to = tame(pixel);
    if (from && Math.abs(to[0] - from[0]) + Math.abs(to[1] - from[1]) < 1) continue;
    const visible = from && crossing(from, to, size, 1);
    if (visible) {
      const delta = [to[0] - from[0], to[1] - from[1]];
      const [start, end] = visible.map((t) => [from[0] + t * delta[0], from[1] + t * delta[1]]);
      data += `${penDown ? "" : `M${coordinates(start)}`}L${coordinates(end)}`;
      if (visible[1] < 1) exit ??= { at: end, angle: Math.atan2(delta[1], delta[0]) };
    }
    penDown = Boolean(visible) && visible[1] === 1;
    from = to;
  }
  return { data, exit };
}

/** SVG path data for the `levels` of `height(px, py)` over a box, by marching squares. */
export function levelSets(height, levels, size, cell) {
  const [columns, rows] = size.map((length) => Math.ceil(length / cell) + 1);
  const grid = new Float64Array(columns * rows);
  for (let n = 0; n < grid.length; n++) {
    grid[n] = height((n % columns) * cell, Math.floor(n / columns) * cell);
  }
  const corners = [[0, 0], [1, 0], [1, 1], [0, 1], [0, 0]];
  let data = "";
  for (let j = 0; j < rows - 1; j++) {
    for (let i = 0; i < columns - 1; i++) {
      const n = j * columns + i;
      const low = Math.min(grid[n], grid[n + 1], grid[n + columns], grid[n + columns + 1]);
      const high = Math.max(grid[n], grid[n + 1], grid[n + columns], grid[n + columns + 1]);
      for (const level of levels) {
        if (!(low <= level && level < high)) continue;
        let command = "M";
        for (let side = 0; side < 4; side++) {
          const [a, b] = [corners[side], corners[side + 1]];
          const [here, there] = [grid[n + a[0] + a[1] * columns], grid[n + b[0] + b[1] * columns]];
          if (here > level === there > level) continue;
          const t = (level - here) / (there - here);
          const at = [i + a[0] + t * (b[0] - a[0]), j + a[1] + t * (b[1] - a[1])];
          data += command + coordinates([at[0] * cell, at[1] * cell]);
          command = command === "M" ? "L" : "M";
        }
      }
    }
  }
  return data;
}
