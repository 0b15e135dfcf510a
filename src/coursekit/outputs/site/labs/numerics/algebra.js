// Vectors are arrays of one or two numbers; matrices are symmetric, given as arrays of rows.
// The first operations are spelled out: a race runs them 100 000 times between two frames.

export const dot = (u, v) => (u.length === 1 ? u[0] * v[0] : u[0] * v[0] + u[1] * v[1]);
export const norm = (u) => Math.sqrt(dot(u, u));
export const times = (factor, u) => (u.length === 1 ? [factor * u[0]] : [factor * u[0], factor * u[1]]);
export const same = (u, v) => u[0] === v[0] && u[1] === v[1];
/** x + αd. */
export const move = (x, alpha, d) =>
  x.length === 1 ? [x[0] + alpha * d[0]] : [x[0] + alpha * d[0], x[1] + alpha * d[1]];
export const apply = (matrix, u) => matrix.map((row) => dot(row, u));
export const distance = (u, v) => norm(move(u, -1, v));

/** H + λI. */
export const shift = (H, lambda) => H.map((row, i) => row.map((h, j) => (i === j ? h + lambda : h)));

/** The solution of Hd = b; it is not finite when H is singular. */
export function solve(H, b) {
  if (b.length === 1) return [b[0] / H[0][0]];
  const [[p, q], [, r]] = H;
  const determinant = p * r - q * q;
  return [(r * b[0] - q * b[1]) / determinant, (p * b[1] - q * b[0]) / determinant];
}

/** In increasing order. */
export function eigenvalues(H) {
  if (H.length === 1) return H[0];
  const [[p, q], [, r]] = H;
  const radius = Math.hypot((p - r) / 2, q);
  return [(p + r) / 2 - radius, (p + r) / 2 + radius];
}

/** Orthonormal, in the order of `eigenvalues`. */
export function eigenvectors([[p, q], [, r]]) {
  const angle = Math.atan2(2 * q, p - r) / 2;
  return [[-Math.sin(angle), Math.cos(angle)], [Math.cos(angle), Math.sin(angle)]];
}

/** `count` evenly spaced numbers, both ends included. */
export function spread(low, high, count) {
  return Array.from({ length: count }, (_, i) => low + ((high - low) * i) / (count - 1));
}

/** The point of [inside, outside] where `holds` stops being true. */
export function boundary(holds, inside, outside) {
  for (let i = 0; i < 60; i++) {
    const middle = (inside + outside) / 2;
    if (holds(middle)) inside = middle;
    else outside = middle;
  }
  return inside;
}

/** Remembers the last result of `compute`, whose arguments must survive JSON. */
export function remembering(compute) {
  let key, result;
  return (...given) => {
    if (JSON.stringify(given) !== key) [key, result] = [JSON.stringify(given), compute(...given)];
    return result;
  };
}
