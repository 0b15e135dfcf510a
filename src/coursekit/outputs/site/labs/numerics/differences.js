// Difference quotients, computed in the reader's own binary64 arithmetic.

export const UNIT_ROUNDOFF = 2 ** -53;

export const forward = (f, x, h) => (f(x + h) - f(x)) / h;
export const central = (f, x, h) => (f(x + h) - f(x - h)) / (2 * h);

/** The distances from a positive x to the doubles just below and just above it. */
export function spacings(x) {
  const doubles = new Float64Array([x, x]);
  const bits = new BigInt64Array(doubles.buffer);
  bits[0] -= 1n;
  bits[1] += 1n;
  return [x - doubles[0], doubles[1] - x];
}
