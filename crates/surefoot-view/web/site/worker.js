// Does one job of the viewer's.

import init, { work } from "./viewer.js";

onmessage = async ({ data: { compiled, job } }) => {
  try {
    await init({ module_or_path: compiled });
    work(job, (/** @type {unknown} */ message) => postMessage(message));
  } catch (cause) {
    postMessage(`the work stopped unexpectedly, perhaps for want of memory (${cause})`);
  }
};
