// Stochastic gradient on f(x) = mean of ½‖x − cᵢ‖². The cloud is centred and has mean square
// norm 1, so that x* = 0, μ = L = 1, f − f* = ½‖x‖², and one example's gradient has variance 1.

/** Uniform numbers in ]0, 1[, from Park and Miller's generator. */
export function uniform(seed) {
  let state = (seed * 2654435761) % 2147483647;
  return () => (state = (state * 48271) % 2147483647) / 2147483647;
}

function makeCloud(size) {
  const random = uniform(12);
  const raw = Array.from({ length: size }, () => {
    const [radius, angle] = [Math.sqrt(-2 * Math.log(random())), 2 * Math.PI * random()];
    return [radius * Math.cos(angle), radius * Math.sin(angle)];
  });
  const mean = (points, f) => points.reduce((sum, point) => sum + f(point), 0) / size;
  const centre = [0, 1].map((axis) => mean(raw, (point) => point[axis]));
  const centred = raw.map(([x, y]) => [x - centre[0], y - centre[1]]);
  const deviation = Math.sqrt(mean(centred, ([x, y]) => x * x + y * y));
  return centred.map(([x, y]) => [x / deviation, y / deviation]);
}

export const CLOUD = makeCloud(200);

/** The step of update k, counted from 0. */
export const SCHEDULES = {
  constant: (alpha) => alpha,
  racine: (alpha, k) => alpha / Math.sqrt(1 + k),
  inverse: (alpha, k) => alpha / (1 + alpha * k),
  paliers: (alpha, k) => alpha / 10 ** Math.floor(k / 500),
};

export const gap = ([x, y]) => (x * x + y * y) / 2;

/** The limit of E[f − f*] at a constant step α < 2. */
export const noiseFloor = (alpha, batch) => alpha / (2 * batch * (2 - alpha));

/** One run, with batches drawn with replacement: iterates, their running means, and E[f − f*]. */
export function descend(x0, { alpha, batch, schedule, seed, updates }) {
  const random = uniform(seed);
  const [points, means, expected] = [[x0], [x0], [gap(x0)]];
  for (let k = 0; k < updates; k++) {
    const step = SCHEDULES[schedule](alpha, k);
    let [sumX, sumY] = [0, 0];
    for (let drawn = 0; drawn < batch; drawn++) {
      const example = CLOUD[Math.floor(random() * CLOUD.length)];
      sumX += example[0];
      sumY += example[1];
    }
    const [x, y] = points[k];
    points.push([x - step * (x - sumX / batch), y - step * (y - sumY / batch)]);
    means.push(means[k].map((mean, i) => mean + (points[k + 1][i] - mean) / (k + 1)));
    expected.push((1 - step) ** 2 * expected[k] + (step * step) / (2 * batch));
  }
  return { points, means, expected };
}
