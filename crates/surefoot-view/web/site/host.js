// What the viewer asks of the browser.

/** @type {WebAssembly.Module | undefined} */
let compiled;

/** Workers are handed the module, so that it is fetched and compiled once. @param {WebAssembly.Module} module */
export function share(module) {
  compiled = module;
}

/**
 * @param {unknown} job
 * @param {(message: unknown) => void} listener
 * @returns {{ stop(): void }}
 */
export function startWorker(job, listener) {
  const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  worker.onmessage = ({ data }) => listener(data);
  worker.onerror = (event) => {
    event.preventDefault();
    listener("the page's worker could not be started; is the site still there?");
  };
  worker.postMessage({ compiled, job });
  return {
    stop() {
      worker.onmessage = worker.onerror = null;
      worker.terminate();
    },
  };
}

/** @returns {Promise<File[]>} */
export function pickFiles() {
  const input = /** @type {HTMLInputElement} */ (document.querySelector("input[type=file]"));
  // Otherwise the same file could not be opened twice running.
  input.value = "";
  return new Promise((resolve) => {
    input.onchange = input.oncancel = () => resolve([...(input.files ?? [])]);
    input.click();
  });
}

/**
 * @param {string} name
 * @param {Uint8Array<ArrayBuffer>} bytes
 */
export function download(name, bytes) {
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * @param {string} fragment
 * @returns {string}
 */
export function linkTo(fragment) {
  history.replaceState(null, "", `#${fragment}`);
  return location.href;
}
