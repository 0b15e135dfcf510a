// Native form controls. Each builder returns its element and a function that shows a state.

import { button, element, setText } from "../../browser/dom.js";
import { number } from "../../browser/french.js";
import { bounds, nearestStop, snap } from "./state.js";

function slider(control, attributes, set) {
  const { label, stops, show = (value) => number(value, 4) } = control;
  const range = stops
    ? { min: 0, max: stops.length - 1, step: 1 }
    : { min: control.min, max: control.max, step: control.step };
  const input = element("input", { type: "range", ...attributes, ...range });
  const reading = element("span", { class: "lab-value", "aria-hidden": "true" });
  const read = () => set(stops ? stops[input.valueAsNumber] : snap(control, input.valueAsNumber));
  input.addEventListener("input", read);

  // A finger cannot pick one notch in hundreds; a keyboard has its arrows for that.
  const nudge = (sign, notches, verb) => {
    const move = () => {
      input.stepUp(notches);
      read();
    };
    return button(sign, move, { id: `${attributes.id}--${verb.toLowerCase()}`, tabindex: -1, "aria-label": `${verb} : ${label}` });
  };
  const track = control.wide ? [nudge("−", -1, "Diminuer"), input, nudge("+", 1, "Augmenter")] : [input];
  const node = element(
    "div",
    { class: "lab-slider" },
    element("label", { for: attributes.id }, label),
    reading,
    element("div", { class: "lab-track" }, ...track),
  );
  const display = (value, state) => {
    if (!stops) [input.min, input.max] = bounds(control, state);
    input.value = stops ? nearestStop(control, value) : value;
    input.setAttribute("aria-valuetext", show(value, state));
    setText(reading, show(value, state));
  };
  return { node, display };
}

function toggle({ label }, attributes, set) {
  const input = element("input", { type: "checkbox", role: "switch", ...attributes });
  input.addEventListener("change", () => set(input.checked));
  const node = element("label", { class: "lab-toggle" }, input, label);
  return { node, display: (value) => (input.checked = value) };
}

function menu({ label, choices }, attributes, set) {
  const options = Object.entries(choices).map(([value, choice]) =>
    element("option", { value }, choice.label),
  );
  const select = element("select", attributes, ...options);
  select.addEventListener("change", () => set(select.value));
  const caption = element("label", { for: attributes.id }, label);
  const node = element("div", { class: "lab-menu" }, caption, select);
  return { node, display: (value) => (select.value = value) };
}

export function buildControl(id, key, control, change) {
  // A choice may bring its own settings, such as a start that suits the chosen function.
  const set = (value) => change({ ...control.choices?.[value].settings, [key]: value });
  const attributes = { id, name: key, autocomplete: "off" };
  const { node, display } = { slider, toggle, menu }[control.type](control, attributes, set);
  node.classList.toggle("lab-wide", Boolean(control.wide));
  const fields = node.querySelectorAll("input, select, button");
  const update = (state) => {
    display(state[key], state);
    for (const field of fields) field.disabled = control.when?.(state) === false;
  };
  return { node, update };
}
