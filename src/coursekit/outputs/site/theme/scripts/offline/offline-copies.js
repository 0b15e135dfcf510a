// The service worker's two caches (see STORAGE.md).
export const { scope } = self.registration;
// Other sites may share the origin, and with it the caches.
const FILES = `optimisation-iterative:files:${scope}`;
const VISITS = `optimisation-iterative:visits:${scope}`;

const NAMED_BY_CONTENT = /\.[A-Z0-9]{8}\.\w+$|\?v=[0-9a-f]{8}$/;
// Pyodide's folder and each wheel have their version in their name.
const PYTHON = /\/_static\/python\/(?<name>\w+)-(?<version>\d[^/]*)(?:\/|\.whl$)/;

/** Whether an address always gives the same bytes, whatever dates and ETags a deployment gives it. */
export const neverChanges = (key) => NAMED_BY_CONTENT.test(key) || PYTHON.test(key);

/** A page is the same with or without `.html`, and whatever labs and search put in its query string. */
export function keyOf(address) {
  const url = new URL(address);
  url.hash = "";
  if (url.pathname.endsWith("/")) url.pathname += "index.html";
  else if (!/\.[^/]*$/.test(url.pathname)) url.pathname += ".html";
  if (url.pathname.endsWith(".html")) url.search = "";
  return url.href;
}

export async function kept(key) {
  const copy = await caches.match(key, { cacheName: FILES }).catch(() => undefined);
  // A browser refuses to navigate to a response that came through a redirection.
  return copy?.redirected ? new Response(copy.body, copy) : copy;
}

async function dropOtherVersions(cache, key) {
  const { name, version } = key.match(PYTHON).groups;
  for (const request of await cache.keys()) {
    const other = request.url.match(PYTHON)?.groups;
    if (other?.name === name && other.version !== version) await cache.delete(request);
  }
}

export async function store(key, response) {
  const cache = await caches.open(FILES);
  if (response.status === 404) await cache.delete(key);
  if (response.status !== 200) return;
  if (PYTHON.test(key)) await dropOtherVersions(cache, key);
  await cache.put(key, response);
}

/** Each kept page, as { page, title, files }. */
export async function visits() {
  const responses = await (await caches.open(VISITS)).matchAll();
  return Promise.all(responses.map((response) => response.json()));
}

const download = (key) => fetch(key, { cache: "no-cache" });

async function keepFile(key) {
  // A figure changes under the same name, so one that the reader did not scroll to is asked again.
  if (key.startsWith(`${scope}_images/`) || !(await kept(key))) await store(key, await download(key));
}

// A worker has no HTML parser. `data-offline` names a file that a script loads later.
const IN_HTML = /<(?:script|img|link)\b[^>]*?\s(?:src|href)="([^"]+)"/g;
const LOADED_LATER = /\sdata-offline="([^"]+)"/g;
const FONT = /url\(["']?([^"')]+\.woff2)/g;

const named = (pattern, text, base) =>
  [...text.matchAll(pattern)].map(([, address]) => keyOf(new URL(address, base)));
const isFile = (key) => key.startsWith(scope) && !key.endsWith(".html");

/** All the fonts of a style sheet: a folded proof may need one that nothing has asked for yet. */
async function fontsOf(key) {
  const sheet = new URL(key).pathname.endsWith(".css") && (await kept(key));
  return sheet ? named(FONT, await sheet.text(), key) : [];
}

/**
 * Keeps a page's present edition, then drops the files that only its previous one used. The files
 * come first, so that a lost connection never leaves a page without its styles.
 */
export async function keepPage({ page: address, title, files: loaded = [] }) {
  const page = keyOf(address);
  const record = await caches.open(VISITS);
  const response = await download(page);
  if (response.status === 404) await Promise.all([record.delete(page), store(page, response)]);
  if (response.status !== 200) return;

  const html = await response.clone().text();
  const linked = [IN_HTML, LOADED_LATER].flatMap((pattern) => named(pattern, html, page)).filter(isFile);
  const needed = [...new Set([...linked, ...loaded.map(keyOf).filter(isFile)])];
  await Promise.all(needed.map(keepFile));
  const fonts = (await Promise.all(linked.map(fontsOf))).flat();
  await Promise.all(fonts.map(keepFile));
  await store(page, response);

  const before = (await (await record.match(page))?.json())?.files ?? [];
  const sameEdition = linked.every((key) => before.includes(key));
  const files = [...new Set([...needed, ...fonts, ...(sameEdition ? before : [])])];
  await record.put(page, new Response(JSON.stringify({ page, title: title ?? html.match(/<title>([^<]*)/)[1], files })));
  const used = new Set((await visits()).flatMap((visit) => visit.files));
  const cache = await caches.open(FILES);
  await Promise.all(before.filter((key) => !used.has(key)).map((key) => cache.delete(key)));
}

/** Release 0.2 kept a page under the address to which its host redirected it. */
export async function renameOldCopies() {
  for (const name of [FILES, VISITS]) {
    const cache = await caches.open(name);
    for (const { url } of await cache.keys()) {
      if (keyOf(url) === url) continue;
      await cache.put(keyOf(url), await cache.match(url));
      await cache.delete(url);
    }
  }
}
