// From values to pixels and back, and where the ticks go.

import { number, power } from "../french.js";

function roundStep(least) {
  const unit = 10 ** Math.floor(Math.log10(least));
  return unit * [1, 2, 5, 10].find((factor) => factor * unit >= least * (1 - 1e-9));
}

function multiples(low, high, step) {
  const first = Math.ceil(low / step - 1e-9);
  const length = Math.floor(high / step + 1e-9) - first + 1;
  return Array.from({ length }, (_, i) => Number(((first + i) * step).toPrecision(12)));
}

/** Maps `domain` onto the pixels `range`. On a `log` scale, zero lands far outside. */
export function scale(domain, range, log = false) {
  const warp = log ? (value) => Math.log10(Math.max(value, 1e-300)) : (value) => value;
  const [low, high] = domain.map(warp);
  const slope = (range[1] - range[0]) / (high - low);
  const toPixel = (value) => range[0] + (warp(value) - low) * slope;
  toPixel.domain = domain;
  toPixel.invert = (pixel) => {
    const warped = low + (pixel - range[0]) / slope;
    return log ? 10 ** warped : warped;
  };
  /** [value, label] pairs, at least `gap` pixels apart. */
  toPixel.ticks = (gap) => {
    const least = gap / Math.abs(slope);
    if (!log) return multiples(low, high, roundStep(least)).map((value) => [value, number(value, 6)]);
    return multiples(low, high, Math.ceil(least)).map((exponent) => [
      10 ** exponent,
      exponent === 0 || exponent === 1 ? number(10 ** exponent) : power(exponent),
    ]);
  };
  return toPixel;
}
