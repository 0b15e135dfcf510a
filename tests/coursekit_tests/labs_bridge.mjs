// Evaluates one JavaScript expression per line of input, with the labs' modules in scope.

import { readdirSync } from "node:fs";
import { createInterface } from "node:readline";

const root = new URL("../../src/coursekit/outputs/site/labs/", import.meta.url);
const load = (path) => import(new URL(path, root));
const files = (folder) => readdirSync(new URL(folder, root));

const scope = { labs: {} };
const shared = ["french", "plots/geometry", "plots/panel", "plots/scale"].map((name) => `../browser/${name}.js`);
for (const path of [...shared, "core/state.js", ...files("numerics/").map((file) => `numerics/${file}`)]) {
  Object.assign(scope, await load(path));
}
for (const file of files("figures/")) {
  scope.labs[file.replace(".js", "")] = (await load(`figures/${file}`)).default;
}

class RecordingPanel extends scope.Panel {
  drawn = [];

  line(points, style = {}) {
    this.drawn.push({ kind: "line", points, ...style });
    super.line(points, style);
  }

  dots(points, style = {}) {
    this.drawn.push({ kind: "dots", points, ...style });
    super.dots(points, style);
  }

  mark(point, style = {}) {
    this.drawn.push({ kind: "mark", points: [point], ...style });
    super.mark(point, style);
  }
}

/** Draws a lab at a phone's width. */
function render(name, settings) {
  const lab = scope.labs[name];
  const panels = lab.panels.map((key) => [key, new RecordingPanel(300, 160)]);
  const state = { ...scope.initialState(lab.controls), ...settings };
  return { sentence: lab.draw(Object.fromEntries(panels), state), panels };
}

scope.marks = (name, settings) => {
  const { sentence, panels } = render(name, settings);
  const marks = Object.fromEntries(panels.map(([key, panel]) => [key, panel.drawn]));
  return { sentence: sentence.replace(/\u202f(?=\d)/g, "").replace(/\s+/g, " "), ...marks };
};

scope.markup = (name, settings) => {
  const { sentence, panels } = render(name, settings);
  return { sentence, svg: panels.map(([, panel]) => panel.title + panel.xLabel + panel.toSVG() + panel.legendHTML()).join("") };
};

/** For each knob: how far it hangs below its point and below the frame, or null if it is not shown. */
scope.knobs = (name, settings) =>
  render(name, settings)
    .panels.filter(([, { grip }]) => grip)
    .map(([, panel]) => {
      const { knob, at } = panel.grip;
      return knob && { point: knob[1] - at[1], frame: panel.y(panel.pointAt(knob)[1]) - panel.size[1] };
    });

for await (const line of createInterface({ input: process.stdin })) {
  try {
    const value = new Function(...Object.keys(scope), `return ${line}`)(...Object.values(scope));
    console.log(JSON.stringify({ value }));
  } catch (error) {
    console.log(JSON.stringify({ error: error.stack }));
  }
}
