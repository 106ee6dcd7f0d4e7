// Loads the viewer, and says what went wrong if it cannot.

import { share } from "./host.js";
import init, { Page } from "./viewer.js";

const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));
const cover = /** @type {HTMLElement} */ (document.querySelector("main"));
const bar = /** @type {HTMLProgressElement} */ (document.querySelector("progress"));
const status = /** @type {HTMLElement} */ (document.querySelector("[role=status]"));

/** @param {string} sentence */
function stop(sentence) {
  status.textContent = sentence;
  bar.hidden = true;
  cover.hidden = false;
}

/** The module is stored gzipped, since a plain host compresses nothing. @returns {Promise<WebAssembly.Module>} */
async function load() {
  const response = await fetch("viewer.wasm.gzip");
  if (!response.ok || !response.body) throw new Error(`viewer.wasm.gzip gave status ${response.status}`);
  bar.max = Number(response.headers.get("Content-Length")) || 4e6;
  const counter = new TransformStream({
    transform(chunk, output) {
      bar.value += chunk.length;
      output.enqueue(chunk);
    },
  });
  const bytes = response.body.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compileStreaming(new Response(bytes, { headers: { "Content-Type": "application/wasm" } }));
}

/** The canvas would take the browser's shortcuts for itself. */
function keepShortcuts() {
  // A pinch on a trackpad comes as a wheel with Control, though that key is up. It is the camera's.
  let isHeld = false;
  for (const kind of /** @type {const} */ (["keydown", "keyup"])) {
    addEventListener(kind, (event) => (isHeld = event.ctrlKey || event.metaKey || event.altKey), true);
  }
  addEventListener("blur", () => (isHeld = false));
  for (const kind of ["keydown", "wheel"]) {
    addEventListener(kind, (event) => isHeld && event.target === canvas && event.stopPropagation(), true);
  }
}

async function start() {
  status.textContent = "Loading…";
  const module = await load();
  share(module);
  await init({ module_or_path: module });
  const page = await Page.start(canvas);
  page.follow(location.hash);
  addEventListener("hashchange", () => page.follow(location.hash));
  keepShortcuts();
  addEventListener("error", ({ error }) => {
    if (!(error instanceof WebAssembly.RuntimeError)) return;
    stop(`The viewer has stopped: ${page.failure() ?? error}. Reload the page.`);
  });
  canvas.addEventListener("webglcontextlost", () => stop("The browser took the graphics card away. Reload the page."));
  cover.hidden = true;
  canvas.focus();
  return page;
}

// A file that is dropped too early must not take the page's place.
for (const kind of ["dragover", "drop"]) addEventListener(kind, (event) => event.preventDefault());

/** The running viewer, if it has started. */
export const viewer = document.createElement("canvas").getContext("webgl2")
  ? start().catch((cause) => stop(`The viewer could not start: ${cause}`))
  : stop("This page needs WebGL2, which this browser lacks or has turned off.");
