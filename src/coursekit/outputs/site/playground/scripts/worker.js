// Starts Pyodide, then passes each request to the Python of ../runtime.
/* global BUILD */

const tell = (kind, content) => postMessage([kind, content]);
const beside = (file) => new URL(file, location.href).href;

/** Pyodide reports no progress, and waits for ever on a file that fails to load. */
function watchDownloads() {
  const plainFetch = self.fetch;
  let received = 0;
  async function count(response) {
    if (!response.ok) throw new Error(response.url);
    const reader = response.clone().body.getReader();
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      received += chunk.value.length;
      if (self.fetch !== plainFetch) tell("loading", Math.min(received / BUILD.bytes, 1));
    }
  }
  self.fetch = (...request) => {
    const response = plainFetch(...request);
    response.then(count).catch(() => tell("unavailable"));
    return response;
  };
  return () => (self.fetch = plainFetch);
}

async function start() {
  const stopWatching = watchDownloads();
  const { loadPyodide } = await import(beside(`${BUILD.pyodide}/pyodide.mjs`));
  const folder = beside(`${BUILD.pyodide}/`);
  const [pyodide, packages] = await Promise.all([
    // Left alone, packageBaseUrl is a third party's.
    loadPyodide({ indexURL: folder, packageBaseUrl: folder, packages: [beside(BUILD.numpy)] }),
    fetch(beside(`packages.zip?v=${BUILD.version}`)).then((response) => response.arrayBuffer()),
  ]);
  stopWatching();
  tell("loading", 1);
  pyodide.unpackArchive(packages, "zip", { extractDir: pyodide.runPython("import site; site.getsitepackages()[0]") });
  return pyodide.pyimport("_playground.runner").answer;
}

const ready = start();

self.onmessage = ({ data }) =>
  ready
    .then(
      (answer) => tell("answer", answer(data, tell)),
      () => tell("unavailable"),
    )
    .catch(() => tell("crashed"));
