import { all } from "../../../browser/dom.js";

/** Calls back with the heading being read, each time that scrolling changes it. */
function onSection(callback) {
  const headings = all(".prose section > :is(h1, h2, h3)");
  let current;
  let waiting = false;
  function look() {
    if (waiting) return;
    waiting = true;
    setTimeout(() => {
      waiting = false;
      const heading = headings.findLast((h) => h.getBoundingClientRect().top < innerHeight / 3);
      if (heading && heading !== current) callback((current = heading));
    }, 100);
  }
  addEventListener("scroll", look);
  if (location.hash) look();
}

export function manageNavigation() {
  const menu = document.querySelector(".menu");
  function centreMenu() {
    const link = menu.querySelector("[aria-current]");
    if (link) menu.scrollTop = link.offsetTop - menu.clientHeight / 3;
  }
  requestAnimationFrame(centreMenu);
  menu.addEventListener("toggle", centreMenu);
  menu.addEventListener("click", (event) => {
    if (event.target.closest(".contents a")) menu.hidePopover?.();
  });
  matchMedia("(min-width: 64rem)").addEventListener("change", () => menu.hidePopover?.());

  const links = all(".contents a");
  onSection((heading) => {
    for (const link of links) {
      if (link.hash === `#${heading.parentElement.id}`) link.setAttribute("aria-current", "location");
      else link.removeAttribute("aria-current");
    }
  });

  addEventListener("keydown", (event) => {
    if (event.key !== "k" || !(event.ctrlKey || event.metaKey)) return;
    if (event.target.closest("textarea, [contenteditable]")) return;
    event.preventDefault();
    const field = document.getElementById("query");
    if (field) field.focus();
    else document.querySelector(".search-link").click();
  });
}
