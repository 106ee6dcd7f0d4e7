import assert from "node:assert/strict";
import { test } from "node:test";

import { ADDRESS, Viewer, browser } from "./support.js";

test("the download is under 5 MB, from a host that compresses nothing", async () => {
  const [page, sizes] = [await browser.newPage(), new Map()];
  page.on("response", (response) => sizes.set(response.url(), Number(response.headers()["content-length"])));
  await page.goto(ADDRESS);
  await new Viewer(page).see("OK");
  await page.close();
  const size = [...sizes.values()].reduce((sum, size) => sum + size);
  assert(size > 1e6 && size < 5e6, `${size} bytes`);
});

test("there is a progress bar while it loads, and a sentence if it cannot", async () => {
  const page = await browser.newPage();
  const asked = new Promise((resolve) => page.route("**/viewer.wasm.gzip", resolve));
  await page.goto(ADDRESS);
  const request = await asked;
  assert(await page.getByRole("progressbar").isVisible());
  await request.fulfill({ status: 404 });
  await page.getByText("could not start: Error: viewer.wasm.gzip gave status 404").waitFor();
});

test("without WebGL2, a sentence says so", async () => {
  const page = await browser.newPage();
  await page.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null));
  await page.goto(ADDRESS);
  await page.getByText("This page needs WebGL2").waitFor();
});
