// Minimises (x − 2)² + 2(y − 1)² under x + y ≤ b (or = b), and y ≥ 0 on request.

export const objective = ([x, y]) => (x - 2) ** 2 + 2 * (y - 1) ** 2;

/** The solution, with the multipliers λ of x + y − b and ν of −y. */
export function solveKKT(b, equality, positive) {
  const onLine = (4 * (3 - b)) / 3;
  const corner = positive && onLine > 4;
  const lambda = corner ? 2 * (2 - b) : equality ? onLine : Math.max(0, onLine);
  const x = corner ? [b, 0] : [2 - lambda / 2, 1 - lambda / 4];
  return { x, lambda, nu: corner ? lambda - 4 : 0, value: objective(x) };
}
