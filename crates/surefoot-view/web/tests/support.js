// A plain static host with the site in a sub-folder, and a browser that uses it as a person would.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { basename, delimiter, extname, join } from "node:path";
import { after, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";

import { chromium } from "playwright-core";

export const repo = (path) => fileURLToPath(new URL(`../../../../${path}`, import.meta.url));
const SITE = repo("target/site/surefoot");
const FOLDER = "/some/folder/";
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };
/** Only a test that fails waits so long. */
const PATIENCE = Number(process.env.PATIENCE ?? 120_000);

export const scratch = mkdtempSync(join(tmpdir(), "surefoot-site-"));

export function write(name, contents) {
  writeFileSync(join(scratch, name), contents);
  return join(scratch, name);
}

export const surefoot = (...words) =>
  execFileSync(repo("target/debug/surefoot"), words, { encoding: "utf8", stdio: "pipe" });

const server = createServer(({ url }, response) => {
  const path = join(SITE, url === FOLDER ? "index.html" : basename(url));
  if (!url.startsWith(FOLDER) || !existsSync(path)) return response.writeHead(404).end();
  response.setHeader("Content-Type", TYPES[extname(path)] ?? "application/octet-stream").end(readFileSync(path));
}).listen(0, "127.0.0.1");
await once(server, "listening");
export const ADDRESS = `http://127.0.0.1:${server.address().port}${FOLDER}`;

const onPath = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium"));
export const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? onPath.find(existsSync),
  args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-background-networking", "--disable-quic"],
});

after(async () => {
  await browser.close();
  server.close();
  rmSync(scratch, { recursive: true });
});

export class Viewer {
  constructor(page) {
    this.page = page;
  }

  texts() {
    return this.page.evaluate(async () => {
      const viewer = await (await import("./main.js")).viewer;
      viewer.texts();
      await new Promise(requestAnimationFrame);
      await new Promise(requestAnimationFrame);
      return viewer.texts();
    });
  }

  /** Waits for something to be true of the text on the screen. */
  async until(what, find) {
    for (const began = Date.now(); ; await sleep(20)) {
      const texts = await this.texts();
      const found = find(texts);
      if (found) return found;
      assert(Date.now() - began < PATIENCE, `no ${what} among:\n${texts.map(({ text }) => text).join(" | ")}`);
    }
  }

  see(wanted) {
    const fits = ({ text }) => (wanted instanceof RegExp ? wanted.test(text) : text === wanted);
    return this.until(wanted, (texts) => texts.find(fits));
  }

  async sees(pattern) {
    return (await this.texts()).some(({ text }) => pattern.test(text));
  }

  /** Waits until a row of the body's state fits, and returns it. */
  state(name, fits = () => true) {
    return this.until(`${name} that fits ${fits}`, (texts) => {
      const index = texts.findIndex(({ text }) => text === name);
      const value = index >= 0 && texts[index + 1].text;
      return value && (fits instanceof RegExp ? fits.test(value) : fits(value.split(" ").map(Number))) && value;
    });
  }

  /** Things move while panels find their sizes, so it waits for the text to keep still. */
  async click(wanted) {
    for (let [before, now] = [{}, await this.see(wanted)]; ; [before, now] = [now, await this.see(wanted)]) {
      if (before.x === now.x && before.y === now.y) return this.page.mouse.click(now.x, now.y);
    }
  }

  async open(...paths) {
    const [chooser] = await Promise.all([this.page.waitForEvent("filechooser"), this.click("Open…")]);
    await chooser.setFiles(paths);
  }

  async drop(...files) {
    const devtools = await this.page.context().newCDPSession(this.page);
    const data = { items: [], files, dragOperationsMask: 1 };
    for (const type of ["dragEnter", "dragOver", "drop"]) {
      await devtools.send("Input.dispatchDragEvent", { type, x: 500, y: 300, data });
    }
  }

  /** Clicks a button, and returns the path of the file that it gives. */
  async save(button) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.click(button)]);
    await download.saveAs(join(scratch, download.suggestedFilename()));
    return join(scratch, download.suggestedFilename());
  }

  /** Types over the value beside a name. */
  async enter(name, value) {
    const { x, y } = await this.until(name, (texts) => texts.find((_, index) => texts[index - 1]?.text === name));
    await this.page.mouse.click(x, y);
    await this.page.waitForFunction(() => document.activeElement.tagName !== "CANVAS");
    await this.page.keyboard.type(value);
    await this.page.keyboard.press("Enter");
  }
}

/** A test in a fresh page, which must raise no error and ask for nothing but the site's files. */
export function use(name, body, { link = "", ...options } = {}) {
  test(name, async () => {
    const context = await browser.newContext({ viewport: { width: 1200, height: 720 }, ...options });
    try {
      const [page, faults] = [await context.newPage(), []];
      context.setDefaultTimeout(PATIENCE);
      context.on("request", (request) => request.url().startsWith(ADDRESS) || faults.push(request.url()));
      page.on("pageerror", (error) => faults.push(error.message));
      page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
      await page.goto(ADDRESS + link);
      const viewer = new Viewer(page);
      await viewer.see("OK");
      await body(viewer, page);
      assert.deepEqual(faults, []);
    } finally {
      await context.close();
    }
  });
}
