import { all, element } from "../../../browser/dom.js";

export function selectTab(chosen) {
  for (const tab of chosen.parentElement.children) {
    tab.setAttribute("aria-selected", tab === chosen);
    tab.tabIndex = tab === chosen ? 0 : -1;
    document.getElementById(tab.getAttribute("aria-controls")).classList.toggle("inactive", tab !== chosen);
  }
  // Two tabs of one height swap without resizing anything.
  dispatchEvent(new Event("tab-change"));
}

/** Turns the Python and R blocks of each « En code » box into ARIA tabs. */
export function addTabs() {
  all(".box.in-code").forEach((box, boxIndex) => {
    const panels = all(":scope > .tab", box);
    if (panels.length < 2) return;
    const tabs = panels.map((panel, index) => {
      const id = `onglet-${boxIndex}-${index}`;
      panel.id ||= `${id}-contenu`;
      panel.setAttribute("role", "tabpanel");
      panel.setAttribute("aria-labelledby", id);
      const attributes = { type: "button", role: "tab", id, "aria-controls": panel.id };
      return element("button", attributes, panel.querySelector(".tab-label").textContent);
    });

    tabs.forEach((tab, index) => {
      tab.addEventListener("click", () => selectTab(tab));
      tab.addEventListener("keydown", (event) => {
        const step = { ArrowRight: index + 1, ArrowLeft: index - 1, Home: 0, End: -1 }[event.key];
        if (step === undefined || event.altKey) return;
        event.preventDefault();
        const next = (step + tabs.length) % tabs.length;
        selectTab(tabs[next]);
        tabs[next].focus();
      });
    });
    const attributes = { class: "tab-list", role: "tablist", "aria-label": "Langage" };
    panels[0].before(element("div", attributes, ...tabs));
    selectTab(tabs[0]);
  });
}
