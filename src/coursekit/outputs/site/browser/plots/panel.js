// One drawing: takes marks in the lab's coordinates and gives SVG markup. It needs no DOM.
//
// Marks share these options: `color` (ink, muted, accent, good, bad, a thalweg method's name or
// series-N), `width`, `dash`, `opacity`, and `label`, which enters the mark in the legend.

import { clipLine, coordinates, levelSets } from "./geometry.js";
import { scale } from "./scale.js";

const MARGIN = { left: 36, right: 10, top: 5, bottom: 18 };
// A knob hangs below what it moves, so that neither it nor the finger hides that.
const KNOB_BELOW_POINT = 32;
const KNOB_BELOW_AXIS = 10;
const KNOB_RADIUS = 8;
const CHARACTER_WIDTH = 6.4;
const LINE_HEIGHT = 14;
const SHAPES = {
  dot: "M-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0",
  square: "M-4-4h8v8h-8z",
  diamond: "M0-6l6 6-6 6-6-6z",
  star: "M0-7L2-2.4 6.7-2.2 3 1.1 4.1 5.7 0 3.1-4.1 5.7-3 1.1-6.7-2.2-2-2.4z",
  cross: "M-5-3l2-2 3 3 3-3 2 2-3 3 3 3-2 2-3-3-3 3-2-2 3-3z",
  tip: "M0 0L-10 4.5V-4.5z",
};

const escape = (text) => text.replace(/&/g, "&amp;").replace(/</g, "&lt;");
const paint = (color = "ink") => `var(--lab-${color})`;

function stroke(data, { color, width = 2, dash, opacity = 1 }) {
  const pattern = dash === true ? "5 5" : (dash ?? "none");
  const style = `stroke:${paint(color)};stroke-width:${width};stroke-dasharray:${pattern}`;
  return `<path class="lab-line" d="${data}" style="${style}" opacity="${opacity}"/>`;
}

function fill(data, { color, opacity = 0.15 }) {
  return `<path d="${data}" style="fill:${paint(color)}" opacity="${opacity}"/>`;
}

function symbol(at, { color, shape = "dot", size = 1, angle = 0 }) {
  const place = `translate(${coordinates(at)}) rotate(${(angle * 180) / Math.PI}) scale(${size})`;
  return `<path class="lab-symbol" d="${SHAPES[shape]}" transform="${place}" style="fill:${paint(color)}"/>`;
}

function writing(at, text, anchor, kind) {
  const [x, y] = coordinates(at).split(" ");
  return `<text class="${kind}" x="${x}" y="${y}" text-anchor="${anchor}">${escape(text)}</text>`;
}

export class Panel {
  /** `cache` outlives the panel: it keeps contours from one frame to the next. */
  constructor(width, height, cache = {}) {
    Object.assign(this, { width, height, cache, marks: [], notes: [], legend: new Map() });
  }

  /** Comes first. `equal` widens one range so that both axes have the same unit. */
  axes({ title, x, y, xLabel = "", yLabel, logX, logY, equal, xTicks, yTicks }) {
    this.left = yTicks?.length === 0 ? MARGIN.right : MARGIN.left;
    const width = this.width - this.left - MARGIN.right;
    const height = this.height - MARGIN.top - MARGIN.bottom;
    if (equal) {
      const unit = Math.max((x[1] - x[0]) / width, (y[1] - y[0]) / height);
      const around = ([low, high], span) => [(low + high - span) / 2, (low + high + span) / 2];
      [x, y] = [around(x, unit * width), around(y, unit * height)];
    }
    Object.assign(this, { title, xLabel, size: [width, height] });
    this.x = scale(x, [0, width], logX);
    this.y = scale(y, [height, 0], logY);
    this.xTicks = xTicks ?? this.x.ticks(40);
    this.yTicks = yTicks ?? this.y.ticks(22);
    if (yLabel) this.text([x[0], y[1]], yLabel, { dx: 5, dy: 14 });
    return this;
  }

  pixel([x, y]) {
    return [this.x(x), this.y(y)];
  }

  /** The point under an offset from the drawing's top left corner. */
  pointAt([left, top]) {
    return [this.x.invert(left - this.left), this.y.invert(top - MARGIN.top)];
  }

  shows([x, y]) {
    return x >= -1 && x <= this.size[0] + 1 && y >= -1 && y <= this.size[1] + 1;
  }

  #explain({ label }, sample) {
    if (label) this.legend.set(label, sample);
  }

  /** With `exit`, an arrowhead shows where the line first leaves the frame. */
  line(points, style = {}) {
    const { data, exit } = clipLine(points.map((point) => this.pixel(point)), this.size);
    this.marks.push(stroke(data, style));
    if (style.exit && exit) this.marks.push(symbol(exit.at, { ...style, ...exit, shape: "tip" }));
    this.#explain(style, stroke("M1 7H23", style));
  }

  /** The graph of `f` across the frame. */
  curve(f, style) {
    const points = [];
    for (let pixel = 0; pixel <= this.size[0] + 1; pixel++) {
      const x = this.x.invert(pixel);
      points.push([x, f(x)]);
    }
    this.line(points, style);
  }

  ellipse([x, y], [a, b], style) {
    const angles = Array.from({ length: 121 }, (_, i) => (i * Math.PI) / 60);
    this.line(angles.map((t) => [x + a * Math.cos(t), y + b * Math.sin(t)]), style);
  }

  dots(points, style = {}) {
    const pixels = points.map((point) => this.pixel(point)).filter((pixel) => this.shows(pixel));
    const data = [...new Set(pixels.map((pixel) => `M${coordinates(pixel)}h0`))].join("");
    this.marks.push(stroke(data, { width: 5, ...style }));
    this.#explain(style, stroke("M12 7h0", { ...style, width: 6 }));
  }

  /** Iterates: a line, with a dot on each of the first ones. */
  path(points, style) {
    this.line(points, { width: 1.5, exit: true, ...style });
    this.dots(points.slice(0, 60), { color: style.color, opacity: style.opacity });
  }

  /** A `shape`: dot, square, diamond, star or cross. */
  mark(point, style = {}) {
    const at = this.pixel(point);
    if (this.shows(at)) this.marks.push(symbol(at, style));
    this.#explain(style, symbol([12, 7], style));
  }

  arrow(from, to, style) {
    const [start, end] = [this.pixel(from), this.pixel(to)];
    const delta = [end[0] - start[0], end[1] - start[1]];
    this.line([from, to], { exit: true, ...style });
    if (Math.hypot(...delta) < 8 || !this.shows(end)) return;
    const angle = Math.atan2(delta[1], delta[0]);
    this.marks.push(symbol(end, { ...style, shape: "tip", angle }));
  }

  area(points, style) {
    const corners = points.map((point) => coordinates(this.pixel(point)));
    this.marks.push(fill(`M${corners.join("L")}z`, style));
    this.#explain(style, fill("M2 1h20v12H2z", style));
  }

  /** Shades from `low` to `high`: over the full height, or over the pixel `rows` from the bottom. */
  band([low, high], { rows = [0, this.size[1]], ...style }) {
    const [bottom, top] = rows.map((row) => this.y.invert(this.size[1] - row));
    this.area([[low, bottom], [high, bottom], [high, top], [low, top]], style);
  }

  vertical(x, { text, ...style } = {}) {
    this.line(this.y.domain.map((y) => [x, y]), { color: "muted", width: 1, dash: true, ...style });
    if (text) this.text([x, this.y.domain[1]], text, { dx: 4, dy: 13 });
  }

  horizontal(y, { text, ...style } = {}) {
    this.line(this.x.domain.map((x) => [x, y]), { color: "muted", width: 1, dash: true, ...style });
    if (text) this.text([this.x.domain[1], y], text, { dx: -4, dy: -5, anchor: "end" });
  }

  /** Level sets of `f`, traced again only when `key` or the frame changes. */
  contours(key, f, levels, { color = "contour" } = {}) {
    const view = JSON.stringify([key, this.size, this.x.domain, this.y.domain]);
    if (this.cache[color]?.view !== view) {
      const height = (px, py) => f([this.x.invert(px), this.y.invert(py)]);
      this.cache[color] = { view, data: levelSets(height, levels, this.size, 2) };
    }
    this.marks.push(stroke(this.cache[color].data, { color, width: 1 }));
  }

  /** Words near a point, moved as needed to stay in the frame and clear of earlier ones. */
  text(point, text, { dx = 0, dy = 0, anchor = "start" } = {}) {
    const [x, y] = this.pixel(point);
    if (!this.shows([x, y])) return;
    const width = text.length * CHARACTER_WIDTH;
    const wanted = x + dx - width * { start: 0, middle: 0.5, end: 1 }[anchor];
    const left = Math.max(2, Math.min(this.size[0] - width - 2, wanted));
    const free = (base) =>
      base >= 12 &&
      base <= this.size[1] - 2 &&
      this.notes.every(
        (note) =>
          Math.abs(note.base - base) >= LINE_HEIGHT ||
          note.left > left + width ||
          left > note.left + note.width,
      );
    const base = [0, 1, -1, 2, -2, 3, -3].map((n) => y + dy + n * LINE_HEIGHT).find(free);
    if (base !== undefined) this.notes.push({ left, base, width, text, anchor });
  }

  /**
   * Lets the reader drag `point`; `move` turns the pointer's [x, y] into sliders' values.
   * The knob keeps clear of a disc of `radius` around the point, as far as the frame allows.
   */
  handle(point, move, radius = 0) {
    const rim = Math.min(this.y(point[1] - radius), this.size[1]);
    this.#hang(this.pixel(point), rim, KNOB_BELOW_POINT, move);
  }

  /** A knob that slides under the horizontal axis; `move` gets the pointer's abscissa. */
  rail(x, move) {
    this.#hang([this.x(x), this.size[1]], this.size[1], KNOB_BELOW_AXIS, ([to]) => move(to));
  }

  /** A vertical line at `x`, dragged by a rail. */
  cursor(x, move) {
    this.vertical(x);
    this.rail(x, move);
  }

  #hang([x, y], from, stem, move) {
    const inStage = (top) => [x + this.left, top + MARGIN.top];
    this.grip = { move, stem, at: inStage(y), knob: this.shows([x, y]) ? inStage(from + stem) : null };
  }

  toSVG() {
    const [width, height] = this.size;
    const rules = [
      ...this.xTicks.map(([x]) => `M${coordinates([this.x(x), height])}v4`),
      ...this.yTicks.map(([y]) => `M${coordinates([0, this.y(y)])}h-4`),
    ];
    const centred = (x, text) => Math.min(x, width + MARGIN.right - text.length * 3.3);
    const [knobX, knobY] = this.grip?.knob ?? [];
    const underKnob = ([x, text]) =>
      knobY - MARGIN.top > height &&
      Math.abs(knobX - this.left - centred(this.x(x), text)) < KNOB_RADIUS + (text.length * CHARACTER_WIDTH) / 2;
    const labels = [
      ...this.xTicks.filter((tick) => !underKnob(tick)).map(([x, text]) =>
        writing([centred(this.x(x), text), height + 15], text, "middle", "lab-tick"),
      ),
      ...this.yTicks.map(([y, text]) => writing([-6, this.y(y) + 4], text, "end", "lab-tick")),
      ...this.notes.map(({ left, base, width, text, anchor }) => {
        const x = left + width * { start: 0, middle: 0.5, end: 1 }[anchor];
        return writing([x, base], text, anchor, "lab-note");
      }),
    ];
    return `<g transform="translate(${this.left} ${MARGIN.top})">
      <path class="lab-frame" d="M0 0H${width}V${height}H0z${rules.join("")}"/>
      <svg width="${width}" height="${height}">${this.marks.join("")}</svg>${labels.join("")}</g>`;
  }

  legendHTML() {
    const entry = ([label, sample]) =>
      `<li><svg width="18" height="14" viewBox="3 0 18 14" aria-hidden="true">${sample}</svg>${escape(label)}</li>`;
    return [...this.legend].map(entry).join("");
  }
}
