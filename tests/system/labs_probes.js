// Measures a lab in the page. Each probe takes the lab's box.
window.labProbes = (() => {
  const all = (box, selector) => [...box.querySelectorAll(selector)];
  const rect = (node) => node.getBoundingClientRect();
  const frames = async () => {
    await new Promise(requestAnimationFrame);
    await new Promise(requestAnimationFrame);
  };
  const CONTROLS = ".lab-bench :is(input, select, button)";
  // Under this height in pixels, a curve cannot be read.
  const SMALLEST_FRAME = 55;

  /** Whether the whole node is on screen, with nothing over its top or bottom. */
  function inSight(node) {
    const { left, width, top, bottom } = rect(node);
    const over = (y) => document.elementFromPoint(left + width / 2, y);
    return [top + 2, bottom - 2].every((y) => node.contains(over(y)) || over(y)?.matches(".lab-handle"));
  }

  function collisions(box) {
    const inks = all(box, ".lab-stage text, .lab-slider > :not(div), .lab-axis, .lab-legend li").map((node) => {
      const range = new Range();
      range.selectNodeContents(node);
      return [node.textContent, rect(node.matches("li") ? node : range), node.closest(".lab-display")];
    });
    const apart = (a, b) => a.right <= b.left || a.bottom - 4 <= b.top;
    return inks.flatMap(([text, a, layer], i) =>
      inks
        .slice(0, i)
        .filter(([, b, other]) => layer === other && !apart(a, b) && !apart(b, a))
        .map(([under]) => `${under} / ${text}`),
    );
  }

  const places = (box) =>
    String(all(box, CONTROLS).map(rect).flatMap(({ x, y, width }) => [x, y - rect(box).y, width].map(Math.round)));

  return {
    /** What cannot be seen when the focus goes down the controls, then up. */
    async outOfSight(box) {
      const controls = all(box, `${CONTROLS}:enabled`);
      const faults = [];
      document.activeElement.blur();
      await frames();
      for (const control of [...controls, ...controls.toReversed()]) {
        control.focus();
        const hidden = [control, ...all(box, ".lab-panel, .lab-sentence")].filter((node) => !inSight(node));
        faults.push(...hidden.map((node) => `${control.id}: ${node.className || "itself"}`));
      }
      return faults;
    },

    /** What moves, overlaps or is cut short, over the states that `queries` ask for. */
    async misfits(box, queries) {
      await frames();
      const [start, faults] = [places(box), []];
      for (const query of queries) {
        history.replaceState(history.state, "", `?${query}`);
        dispatchEvent(new PopStateEvent("popstate"));
        await frames();
        const cut = (node) => node.scrollHeight > node.clientHeight + 1 || node.scrollWidth > node.clientWidth;
        const found = [
          ...(places(box) === start ? [] : ["the controls moved"]),
          ...all(box, ".lab-sentence, .lab-panel-title").filter(cut).map((node) => `cut: ${node.textContent}`),
          ...all(box, ".lab-frame").filter((frame) => rect(frame).height < SMALLEST_FRAME).map(() => "crushed panel"),
          ...collisions(box),
        ];
        faults.push(...found.map((fault) => `${fault} (${query})`));
      }
      return faults;
    },
  };
})();
