// Evaluated in a page by inspection.py. Each function returns the faults that it finds.
(() => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const name = (node) => `${node.localName}.${node.getAttribute("class")}: ${node.textContent.trim().slice(0, 60)}`;
  const frames = () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));

  self.inspection = {
    async settle() {
      await frames();
      await document.fonts.ready;
      await frames();
    },

    async unfold() {
      for (const fold of all("details")) fold.open = true;
      for (const tab of all(".tab.inactive")) tab.classList.remove("inactive");
      await this.settle();
    },

    overflow() {
      const { scrollWidth, clientWidth } = document.documentElement;
      if (scrollWidth <= clientWidth) return [];
      const culprits = all("main *:not(.scrolls *, .katex *)").filter(
        (node) => node.getBoundingClientRect().right > clientWidth + 1,
      );
      return [`${scrollWidth} px wide`, ...culprits.slice(-5).map(name)];
    },

    /** All that is shown or announced, except code, formulas, titles of works and English glosses. */
    texts() {
      const foreign = "script, style, pre, code, textarea, .sig, .math, em, cite, [lang=en], .citation, [href*='bibliographie.html#']";
      const walker = document.createTreeWalker(document.documentElement, NodeFilter.SHOW_ALL, (node) =>
        node.matches?.(foreign) ? NodeFilter.FILTER_REJECT : NodeFilter.FILTER_ACCEPT,
      );
      const found = [];
      while (walker.nextNode()) {
        const node = walker.currentNode;
        if (node.nodeType === Node.TEXT_NODE) found.push(node.data);
        for (const key of ["aria-label", "aria-valuetext", "title", "alt", "placeholder"]) {
          found.push(node.getAttribute?.(key));
        }
      }
      return found.filter((text) => text?.trim());
    },

    /**
     * axe takes minutes over a lesson's tens of thousands of spans. Each formula becomes one span of
     * the same size and colour, and only the first highlighted token of each look stays a span.
     */
    lighten() {
      const sizes = all(".katex").map((node) => {
        const wide = node.closest(".scrolls:is(.math, .table-scroll)");
        return [node, wide ? node.getBoundingClientRect().width : 0];
      });
      for (const [node, width] of sizes) {
        node.textContent = "xy";
        node.ariaHidden = true; // As MathML does, it gives no name to a link or a label.
        node.style.cssText = `display: inline-block; min-width: ${width}px`;
      }
      const seen = new Set();
      for (const pre of all("pre")) {
        const ground = `${pre.closest("[class*=highlight-]")?.className} ${pre.closest(".box")?.className}`;
        for (const token of pre.querySelectorAll("span")) {
          if (seen.has(ground + token.className)) token.replaceWith(...token.childNodes);
          seen.add(ground + token.className);
        }
        pre.normalize();
      }
    },

    async axe(theme, runOnly) {
      document.documentElement.dataset.theme = theme;
      await frames();
      const { violations } = await self.axe.run({ runOnly, resultTypes: ["violations"], preload: false });
      return violations.map(({ id, nodes }) => `${theme}: ${id} (${nodes.length}): ${nodes[0].html.slice(0, 200)}`);
    },
  };
})();
