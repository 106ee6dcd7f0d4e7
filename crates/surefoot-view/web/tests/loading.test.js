import assert from "node:assert/strict";
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { ADDRESS, SITE, browser } from "./support.js";

test("the whole site is under 5 MB", () => {
  const size = readdirSync(SITE).reduce((sum, name) => sum + statSync(join(SITE, name)).size, 0);
  assert(size < 5e6, `${size} bytes`);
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
