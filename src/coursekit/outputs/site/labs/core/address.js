// Keeps a lab's state in the address of the current history entry, where Back finds it.

// A drag or an animation is written when it rests, not on every frame.
const REST_MS = 250;
// Safari refuses more than 100 rewrites in 30 s. A lab takes 40 at most, and leaves the rest
// to the page: a burst of 10, then one per second.
const BURST = 10;
const INTERVAL_MS = 1000;

export class Address {
  /** `wanted()` gives the URL of the present state; `restore()` reads the state from the URL. */
  constructor(wanted, restore) {
    Object.assign(this, { wanted, stale: false, readyAt: -Infinity });
    // The end of a gesture is written at once: the browser's Back button gives no warning.
    for (const type of ["change", "pointerup", "click"]) addEventListener(type, () => this.#writeSoon());
    // A link cannot wait its turn: after this event, the entry is no longer the current one.
    addEventListener("click", ({ target }) => target.closest("a[href]") && this.#write(), { capture: true });
    addEventListener("popstate", () => {
      this.stale = false;
      restore();
    });
  }

  changed() {
    this.stale = true;
    this.#retry(REST_MS);
  }

  #retry(delay) {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.#writeSoon(), delay);
  }

  #writeSoon() {
    const wait = this.readyAt - performance.now();
    if (wait > 0) this.#retry(wait);
    else this.#write();
  }

  #write() {
    if (!this.stale) return;
    this.stale = false;
    this.readyAt = Math.max(this.readyAt, performance.now() - (BURST - 1) * INTERVAL_MS) + INTERVAL_MS;
    // The theme keeps the reader's place in `history.state`.
    history.replaceState(history.state, "", this.wanted());
  }
}
