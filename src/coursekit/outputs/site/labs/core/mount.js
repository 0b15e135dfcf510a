// Brings a lab's description to life in its box.

import { button, element, setText } from "../../browser/dom.js";
import { typeset } from "../../browser/french.js";
import { buildView } from "../../browser/plots/view.js";
import { Address } from "./address.js";
import { buildControl } from "./controls.js";
import { keepingPlace, replaceFigures } from "./fallback.js";
import { confine, initialState, readQuery, snap, writeQuery } from "./state.js";

// Screen readers wait for the sentence to rest before they say it.
const SETTLE_MS = 250;
const PLAY_MS = 6000;

class LiveLab {
  constructor(name, lab, box) {
    Object.assign(this, { name, lab, box });
    this.controls = Object.entries(lab.controls).map(([key, control]) =>
      buildControl(`${box.id}-${key}`, key, control, (values) => this.change(values)),
    );
    this.views = lab.panels.map((key) => ({ key, ...buildView({}, (values) => this.drag(values)) }));
    this.sentence = element("p", { class: "lab-sentence", role: "status" });
    this.notice = element("p", { class: "lab-notice", role: "status" });
    this.node = element("div", { class: "lab-live" }, this.#layOut(), this.notice);
    this.#read();
    this.address = new Address(
      () => this.#url(),
      () => {
        this.#pause();
        this.#read();
        this.schedule();
      },
    );
  }

  #read() {
    const { state, refused } = readQuery(this.name, this.lab.controls, location.search);
    this.state = state;
    const complaint = typeset(`Valeur du lien ignorée, car invalide : ${refused.join(", ")}.`);
    setText(this.notice, refused.length > 0 ? complaint : "");
  }

  /** The display holds all that changes. It stays on screen while the controls scroll under it. */
  #layOut() {
    const group = (kind, parts) => element("div", { class: kind }, ...parts.map(({ node }) => node));
    const action = (id, label, act) => button(typeset(label), act, { id: `${this.box.id}--${id}` });
    const { presets = {}, play, controls, panels, stacked, split = 0.5, lines = 4, note = "" } = this.lab;
    const shortcuts = Object.entries(presets).map(([label, values], index) =>
      action(`essai-${index + 1}`, label, () =>
        this.change(typeof values === "function" ? values(this.state) : values),
      ),
    );
    if (play) {
      this.player = action("lecture", play.label, () => this.#play());
      this.player.classList.add("lab-player");
      shortcuts.unshift(this.player);
    }
    const arrangement = ["single", stacked ? "stack" : "pair", "trio"][panels.length - 1];
    return element(
      "div",
      { class: `lab-bench lab-${arrangement}`, style: `--split:${100 * split}%;--lines:${lines}` },
      element("div", { class: "lab-display" }, group("lab-panels", this.views), this.sentence),
      group("lab-controls", this.controls),
      element("div", { class: "lab-presets", role: "group", "aria-label": "À essayer" }, ...shortcuts),
      element(
        "div",
        { class: "lab-actions" },
        action("reinitialiser", "Réinitialiser", () => this.change(initialState(controls))),
        action("lien", "Copier le lien", () => this.#share()),
      ),
      element("p", { class: "lab-footnote" }, typeset(note)),
    );
  }

  drag(values) {
    const snapped = ([key, value]) => [key, snap(this.lab.controls[key], value)];
    this.change(Object.fromEntries(Object.entries(values).map(snapped)));
  }

  /** What the reader does takes over from a running animation. */
  change(values) {
    this.#pause();
    this.#set(values);
  }

  #set(values) {
    const next = { ...this.state, ...values };
    this.state = confine(this.lab.controls, { ...this.state, ...this.#following(next), ...values });
    this.address.changed();
    setText(this.notice, "");
    this.sentence.setAttribute("aria-busy", "true");
    this.schedule();
    clearTimeout(this.settling);
    this.settling = setTimeout(() => this.sentence.removeAttribute("aria-busy"), SETTLE_MS);
  }

  /** A tuning in force, such as the best step, stays in force when the problem changes. */
  #following(next) {
    const inForce = (preset) =>
      Object.entries(preset(this.state)).every(([key, value]) => this.state[key] === value);
    const tuning = this.lab.tunings?.find(inForce);
    const overridden = tuning && Object.keys(tuning(next)).some((key) => next[key] !== this.state[key]);
    return overridden ? {} : tuning?.(next);
  }

  #url() {
    const url = new URL(location.href);
    url.search = writeQuery(this.name, this.lab.controls, this.state, url.search);
    return url;
  }

  async #share() {
    const url = this.#url();
    url.hash = this.box.id;
    try {
      await navigator.clipboard.writeText(url.href);
      setText(this.notice, "Lien copié, avec vos réglages.");
    } catch {
      setText(this.notice, `Copiez ce lien\u00a0: ${url.href}`);
    }
  }

  #play() {
    if (this.playing) return this.#pause();
    const { key } = this.lab.play;
    const { stops } = this.lab.controls[key];
    const ahead = stops.filter((stop) => stop > this.state[key]);
    const queue = ahead.length > 0 ? ahead : [...stops];
    setText(this.player, "Pause");
    this.playing = setInterval(() => {
      this.#set({ [key]: queue.shift() });
      if (queue.length === 0) this.#pause();
    }, PLAY_MS / stops.length);
  }

  #pause() {
    if (!this.playing) return;
    clearInterval(this.playing);
    this.playing = null;
    setText(this.player, this.lab.play.label);
  }

  schedule() {
    this.frame ??= requestAnimationFrame(() => this.render());
  }

  render() {
    this.frame = null;
    this.#draw();
    // A drawing takes the room that its legend leaves, which is only known once it is drawn.
    if (!this.fits()) this.#draw();
    for (const control of this.controls) control.update(this.state);
  }

  fits() {
    return this.views.every((view) => view.fits());
  }

  #draw() {
    const panels = Object.fromEntries(this.views.map((view) => [view.key, view.blank()]));
    setText(this.sentence, typeset(this.lab.draw(panels, this.state)));
    for (const view of this.views) view.show(panels[view.key]);
  }
}

export function mount(name, lab) {
  const box = document.querySelector(`[data-lab="${name}"]`);
  const live = new LiveLab(name, lab, box);
  keepingPlace(box, () => {
    replaceFigures(box, live.node);
    live.render();
  });
  const resizes = new ResizeObserver(() => live.fits() || live.schedule());
  for (const { stage } of live.views) resizes.observe(stage);
}
