// The page's end of the worker. Requests wait in line, and Python starts with the first one.

const NEEDS_HTTP = "Python ne démarre pas depuis un fichier\u00a0: ouvrez le site par une adresse http.";
const NOT_LOADED = "Python n’a pas pu être chargé. Vérifiez votre connexion, puis réessayez.";
const CRASHED = "Python s’est interrompu, peut-être faute de mémoire. Il redémarrera à la prochaine exécution.";

export class Python {
  constructor(address) {
    Object.assign(this, { address, worker: null, queue: [] });
  }

  /** The answer to `request`. `listen(kind, text)` hears what happens meanwhile. */
  ask(request, listen = () => {}) {
    if (location.protocol === "file:") return Promise.reject(new Error(NEEDS_HTTP));
    return new Promise((resolve, reject) => {
      this.queue.push({ request, listen, resolve, reject });
      if (this.queue.length === 1) this.#sendFirst();
      else listen("waiting");
    });
  }

  /** Without SharedArrayBuffer, which static hosts rule out, only ending the worker ends a loop. */
  stop(reason = "Exécution arrêtée.") {
    this.worker?.terminate();
    this.worker = null;
    for (const { reject } of this.queue.splice(0)) reject(new Error(reason));
  }

  #sendFirst() {
    if (this.queue.length === 0) return;
    if (!this.worker) {
      const worker = (this.worker = new Worker(this.address, { type: "module" }));
      worker.onmessage = ({ data }) => worker === this.worker && this.#receive(...data);
      worker.onerror = () => worker === this.worker && this.stop(NOT_LOADED);
      this.queue[0].listen("loading", 0);
    }
    this.worker.postMessage(JSON.stringify(this.queue[0].request));
  }

  #receive(kind, content) {
    if (kind === "unavailable") this.stop(NOT_LOADED);
    else if (kind === "crashed") this.stop(CRASHED);
    else if (kind !== "answer") this.queue[0]?.listen(kind, content);
    else {
      this.queue.shift().resolve(JSON.parse(content));
      this.#sendFirst();
    }
  }
}
