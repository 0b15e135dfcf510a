// A thalweg result's path and convergence curve, drawn by the labs' panels.
import { element, setText } from "../../browser/dom.js";
import { number } from "../../browser/french.js";
import { buildView } from "../../browser/plots/view.js";
import { drawConstraints, drawFunction, numbers } from "./backdrop.js";

const [COLUMNS, ROWS, GRAPH_POINTS] = [72, 56, 200];
const TRAIL = { color: "accent" };

const spread = ([low, high], count) =>
  Array.from({ length: count }, (_, i) => low + ((high - low) * i) / (count - 1));

/** A padded range that always has a width which floating point can divide into ticks. */
function range(values) {
  const usable = values.filter((value) => Math.abs(value) < 1e100);
  if (usable.length === 0) return [-1, 1];
  const [low, high] = [Math.min(...usable), Math.max(...usable)];
  const size = Math.max(Math.abs(low), Math.abs(high));
  const margin = high - low > 1e-4 * size + 1e-100 ? 0.15 * (high - low) : 0.1 * size + 1e-3;
  return [low - margin, high + margin];
}

/** The panel, the grid that its backdrop needs, and what to say about the backdrop if it is given. */
function drawPath(view, run, backdrop) {
  const path = run.path.map(numbers);
  // A run that diverges is framed on its first steps, and leaves by an arrow.
  const framed = run.diverged ? path.slice(0, 4) : path;
  const [x, y] = [0, 1].map((axis) => range(framed.map((point) => point[axis])));
  const panel = view.blank();
  let axes;
  if (run.dimension === 1) {
    const lowest = range([...numbers(backdrop?.heights ?? []), ...framed.map((point) => point[1])])[0];
    const low = Math.max(lowest, y[0] - (y[1] - y[0]) / 2);
    const title = backdrop?.name ? `Les itérés sur le graphe de ${backdrop.name}` : "Les itérés et leur valeur";
    panel.axes({ title, x, y: [low, y[1]], xLabel: "x" });
    axes = [spread(x, GRAPH_POINTS)];
  } else {
    const ratio = (x[1] - x[0]) / (y[1] - y[0]);
    panel.axes({ title: "Le chemin des itérés", x, y, equal: ratio < 30 && ratio > 1 / 30, xLabel: "x" });
    axes = [spread(panel.x.domain, COLUMNS), spread(panel.y.domain, ROWS)];
  }
  let remark = backdrop?.refusal ?? "";
  if (backdrop?.heights) {
    drawFunction(panel, backdrop, axes);
    remark = drawConstraints(panel, backdrop, axes);
  }
  panel.path(path, TRAIL);
  panel.mark(path[0], { shape: "square", label: "départ" });
  panel.mark(path.at(-1), { shape: "diamond", color: "bad", label: "dernier itéré" });
  return { panel, axes, remark };
}

function drawCurve(view, run) {
  const positive = run.curve.map(([, value]) => value).filter((value) => value > 0);
  const exponents = (positive.length > 0 ? positive : [1]).map(Math.log10);
  // Zero has no logarithm: it is drawn at the level of rounding.
  const hasZero = run.curve.some(([, value]) => value === 0);
  const low = Math.max(-290, Math.floor(Math.min(...exponents, hasZero ? exponents[0] - 16 : Infinity)));
  const high = Math.min(300, Math.max(low + 1, Math.ceil(Math.max(...exponents))));
  const last = Math.max(1, run.curve.at(-1)[0]);
  const panel = view.blank().axes({
    title: "La convergence : ‖∇f‖, ou le résidu de la méthode",
    x: [0, last],
    y: [10 ** low, 10 ** high],
    logY: true,
    xLabel: "itérations",
    xTicks: last < 8 ? spread([0, last], last + 1).map((k) => [k, number(k)]) : undefined,
  });
  panel.path(run.curve.map(([k, value]) => [k, Math.max(value ?? NaN, 10 ** low)]), TRAIL);
  return panel;
}

/** `ask({ run, axes })` gives that run's backdrop on a grid, or the reason why it has none. */
export function buildDrawing(runs, ask) {
  const [map, curve] = [buildView({ height: 230 }), buildView({ height: 180 })];
  const note = element("p", { class: "cell-note", "aria-live": "polite" });
  map.node.append(note);
  const menu = element("select", {}, ...runs.map(({ label }) => element("option", {}, label)));
  menu.selectedIndex = runs.length - 1;
  const live = element(
    "div",
    { class: "lab-live" },
    element("label", { class: "lab-menu" }, "Minimisation", menu),
    element("div", { class: "lab-panels" }, map.node, curve.node),
  );
  const summary = element("summary", {}, "Tracer le chemin et la convergence");
  const node = element("details", { class: "cell-drawing" }, summary, live);

  let drawn;
  async function draw() {
    const index = menu.selectedIndex;
    const wanted = `${index} ${live.clientWidth}`;
    if (!node.open || live.clientWidth === 0 || wanted === drawn) return;
    drawn = wanted;
    const run = runs[index];
    map.node.hidden = run.dimension > 2;
    curve.node.classList.toggle("lab-wide", map.node.hidden);
    curve.show(drawCurve(curve, run));
    if (map.node.hidden) return;
    const show = (backdrop) => {
      const { panel, axes, remark } = drawPath(map, run, backdrop);
      map.show(panel);
      setText(note, remark);
      return axes;
    };
    // The path alone meanwhile: the previous run's backdrop must not stay under this one's name.
    const backdrop = await ask({ run: index, axes: show() }).catch(({ message }) => ({
      refusal: `Seuls les itérés sont tracés. ${message}`,
    }));
    if (wanted === drawn) show(backdrop);
  }
  menu.addEventListener("change", draw);
  node.addEventListener("toggle", draw);
  let resizing;
  new ResizeObserver(() => {
    clearTimeout(resizing);
    resizing = setTimeout(draw, 200);
  }).observe(live);
  return node;
}
