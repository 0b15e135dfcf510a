// What a lab's controls may hold, and how that travels in a URL.

/** A slider from `min` to `max`. A `step` of 1 makes it a slider of integers. */
export function slider(label, initial, min, max, step, options = {}) {
  return { type: "slider", label, initial, min, max, step, integer: step === 1, ...options };
}

/** A slider that stops at each of the increasing `stops`. */
export function ladder(label, initial, stops, options = {}) {
  return { type: "slider", label, initial, min: stops[0], max: stops.at(-1), stops, ...options };
}

/** Round numbers from `min` to `max`, spread evenly on a logarithmic scale. */
export function decades(min, max, mantissas = [1, 1.5, 2, 3, 4, 5, 7]) {
  const stops = [];
  for (let exponent = Math.floor(Math.log10(min)); exponent <= Math.log10(max) + 1; exponent++) {
    stops.push(...mantissas.map((mantissa) => Number(`${mantissa}e${exponent}`)));
  }
  return stops.filter((stop) => stop >= min && stop <= max);
}

export function toggle(label, initial = false, options = {}) {
  return { type: "toggle", label, initial, ...options };
}

/** A menu of `choices`, each with a `label`; the first is selected. */
export function menu(label, choices, options = {}) {
  return { type: "menu", label, initial: Object.keys(choices)[0], choices, ...options };
}

export function initialState(controls) {
  return Object.fromEntries(Object.entries(controls).map(([key, { initial }]) => [key, initial]));
}

/** The position, among a ladder's stops, that is nearest to `value`. */
export function nearestStop({ stops }, value) {
  const distances = stops.map((stop) => Math.abs(Math.log(stop / value)));
  return distances.indexOf(Math.min(...distances));
}

/** The value nearest to `value` at which the slider can stop. */
export function snap(control, value) {
  const inside = Math.min(control.max, Math.max(control.min, value));
  if (control.stops) return control.stops[nearestStop(control, inside)];
  return Number((Math.round(inside / control.step) * control.step).toFixed(10));
}

/** The bounds of a slider, which other controls may narrow. */
export function bounds(control, state) {
  return control.range?.(state) ?? [control.min, control.max];
}

/** `state` with every slider within its bounds. Every state passes through here. */
export function confine(controls, state) {
  const confined = Object.entries(controls).map(([key, control]) => {
    if (control.type !== "slider") return [key, state[key]];
    const [min, max] = bounds(control, state);
    return [key, Math.min(max, Math.max(min, state[key]))];
  });
  return Object.fromEntries(confined);
}

function parse(control, text) {
  if (control.type === "menu") return Object.hasOwn(control.choices, text) ? text : undefined;
  if (control.type === "toggle") return text === "1" ? true : text === "0" ? false : undefined;
  const typed = text.trim().replace(",", ".").replace("−", "-");
  if (!/^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i.test(typed)) return undefined;
  const value = Number(typed);
  return !control.integer || Number.isInteger(value) ? value : undefined;
}

/** The state that a query string asks for, and the labels of the controls that it got wrong. */
export function readQuery(name, controls, query) {
  const parameters = new URLSearchParams(query);
  const asked = Object.entries(controls)
    .filter(([key]) => parameters.has(`${name}.${key}`))
    .map(([key, control]) => [key, parse(control, parameters.get(`${name}.${key}`))]);
  const stateOf = (values) => confine(controls, { ...initialState(controls), ...Object.fromEntries(values) });
  const nearest = stateOf(asked.filter(([, value]) => value !== undefined));
  const allowed = ([key, value]) => value === nearest[key];
  return {
    state: stateOf(asked.filter(allowed)),
    refused: asked.filter((entry) => !allowed(entry)).map(([key]) => controls[key].label),
  };
}

/** `query` with this lab's departures from its initial state; other parameters stay. */
export function writeQuery(name, controls, state, query) {
  const parameters = new URLSearchParams(query);
  for (const [key, { initial }] of Object.entries(controls)) {
    const value = state[key];
    if (value === initial) parameters.delete(`${name}.${key}`);
    else parameters.set(`${name}.${key}`, typeof value === "boolean" ? Number(value) : value);
  }
  return parameters.toString();
}
