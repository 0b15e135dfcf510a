import { all } from "../../../browser/dom.js";
import { siteRoot } from "../page/address.js";

// What a reader opens from a lesson, and so expects to find beside it offline.
const COMPANIONS = ["index.html", "search.html", "annexes/glossaire.html", "annexes/lectures.html"];

/** The page's figures, and all that it has loaded. The service worker finds the rest in its HTML. */
function files() {
  const loaded = performance.getEntriesByType("resource").map((entry) => entry.name);
  const wanted = [...loaded, ...all("img").map((image) => image.src)];
  return wanted.filter((url) => url.startsWith(siteRoot.href));
}

function askToKeep(worker) {
  const companions = document.body.dataset.chapter ? COMPANIONS.map((page) => new URL(page, siteRoot).href) : [];
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = () => (document.documentElement.dataset.kept = "true");
  worker.postMessage({ page: location.href, title: document.title, files: files(), companions }, [port2]);
}

/** Once the page has loaded, asks the service worker to keep it with its files. */
export function keepOffline() {
  const { serviceWorker } = navigator;
  if (!serviceWorker || location.protocol === "file:") return;
  addEventListener("load", async () => {
    try {
      await serviceWorker.register(new URL("service-worker.js", siteRoot));
    } catch {
      return; // The browser blocks storage: the site still works online.
    }
    const { active } = await serviceWorker.ready;
    askToKeep(active);
    // A new edition's worker takes over a moment later, and may keep more.
    serviceWorker.addEventListener("controllerchange", () => {
      if (serviceWorker.controller !== active) askToKeep(serviceWorker.controller);
    });
  });
}
