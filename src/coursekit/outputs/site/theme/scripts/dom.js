/** The address of the site's home folder, whatever sub-path serves it. */
export const siteRoot = new URL(document.documentElement.dataset.content_root, location.href);

export const all = (selector, root = document) => [...root.querySelectorAll(selector)];

/** The element that the address names after its `#`, or null. */
export const linkTarget = () =>
  document.getElementById(location.hash.slice(1)) ?? document.querySelector(":target");

/** Builds an element. Strings among its children stay text. */
export function element(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

/** Writes in a live region; `verdict` is "right", "wrong" or nothing. */
export function say(region, message, verdict = "") {
  region.className = `feedback ${verdict}`;
  region.textContent = message;
}

/** « 0 chapitre », « 2 chapitres »: French takes the plural from two. */
export const count = (n, one, many) => `${n.toLocaleString("fr")}\u00a0${n < 2 ? one : many}`;
