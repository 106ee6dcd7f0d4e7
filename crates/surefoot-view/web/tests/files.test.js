import assert from "node:assert/strict";
import { readFileSync, truncateSync } from "node:fs";
import { gunzipSync } from "node:zlib";

import { browser, repo, surefoot, use, write } from "./support.js";

const SLIDE = repo("conformance/cases/airborne/roof-55-slide.json");
const DATS = ["client_portal.dat", "client_cell_1.dat"];
const dat = (name) => readFileSync(repo(`crates/surefoot-dat/world/${name}`));

/** Samples the memory of the page's process, workers included. The browser's own code, which is shared, is left out. */
async function watchMemory() {
  const { processInfo } = await (await browser.newBrowserCDPSession()).send("SystemInfo.getProcessInfo");
  const own = ({ id }) => {
    const status = readFileSync(`/proc/${id}/status`, "utf8");
    return [...status.matchAll(/^(?:RssAnon|RssShmem|VmSwap):\s*(\d+)/gm)].reduce((sum, [, kB]) => sum + 1024 * kB, 0);
  };
  let peak = 0;
  const pages = processInfo.filter(({ type }) => type === "renderer");
  const page = pages.reduce((a, b) => (own(a) > own(b) ? a : b));
  const timer = setInterval(() => (peak = Math.max(peak, own(page))), 10).unref();
  return () => (clearInterval(timer), peak);
}

use("a 1 GiB pair of DAT files is read in slices, as the body walks", async (viewer, page) => {
  const [portal, cell] = DATS.map((name) => write(name.toUpperCase(), dat(name)));
  [portal, cell].forEach((path) => truncateSync(path, 1 << 29));
  const peakMemory = await watchMemory();
  await viewer.drop(cell);
  await viewer.see(/Now open client_portal.dat/);
  await viewer.drop(portal);
  await viewer.see("your DAT files");
  await viewer.click(/^Go to/);
  await page.waitForFunction(() => document.activeElement.tagName !== "CANVAS");
  await page.keyboard.type("0xA9B40004 [2 90 94.01] 0.707107 0 0 0.707107\n");
  await viewer.state("cell", /0xA9B40004/);
  await page.keyboard.down("w");
  await viewer.state("position", ([x]) => x > 100 && x < 180);
  await page.keyboard.up("w");
  const capture = await viewer.save("Save the last 30 s");
  assert.match(surefoot("replay", capture), /^identical/);
  await viewer.drop(capture);
  await viewer.see("surefoot.capture.jsonl.gz");
  const peak = peakMemory();
  assert(peak > 20e6 && peak < 300e6, `${peak} bytes`);
});

use("a glTF level opens with its buffer, or embedded, and one on its side can be turned", async (viewer) => {
  const buffer = Buffer.from(new Float32Array([0, 2, 0, 0, 2, 30, 30, 2, 0]).buffer);
  const json = (uri) =>
    JSON.stringify({
      asset: { version: "2.0" },
      scenes: [{ nodes: [0] }],
      nodes: [{ mesh: 0 }],
      meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
      accessors: [{ bufferView: 0, componentType: 5126, count: 3, type: "VEC3" }],
      bufferViews: [{ buffer: 0, byteLength: 36 }],
      buffers: [{ byteLength: 36, uri }],
    });
  const gltf = write("yard.gltf", json("yard.bin"));
  await viewer.open(gltf);
  await viewer.see(/`yard.bin` is missing/);
  await viewer.open(gltf, write("yard.bin", buffer));
  await viewer.state("position", /2.0.$/);

  const word = (number) => Buffer.from(new Uint32Array([number]).buffer);
  const parts = ["glTF", word(2), word(1064), word(1000), "JSON", json().padEnd(1000), word(36), "BIN\0", buffer];
  await viewer.open(write("yard.GLB", Buffer.concat(parts.map((part) => Buffer.from(part)))));
  await viewer.see("yard.GLB");

  await viewer.open(write("flat.obj", "\uFEFFv 0 0 5\r\nv 30 0 5\r\nv 0 30 5\r\nf 1 2 3\r\n"));
  await viewer.click("Try it with the other axis up");
  await viewer.state("position", /5.0.$/);
});

use("a scenario and its capture end in the state that the command line recorded", async (viewer, page) => {
  const capture = write("slide.jsonl.gz", "");
  surefoot("run", SLIDE, "--capture", capture);
  const lines = gunzipSync(readFileSync(capture)).toString().trim().split("\n");
  const { tick, hash } = lines.map((line) => JSON.parse(line)).findLast((line) => line.hash);
  for (const [path, name] of [[SLIDE, "roof-55-slide.json"], [capture, "slide.jsonl.gz"]]) {
    await viewer.open(path);
    await viewer.see(name);
    await page.keyboard.press("End");
    await viewer.see(`Tick ${tick}`);
    await viewer.see(`state hash ${hash}`);
  }
});

use("another engine's disagreements are findings, with both outcomes drawn", async (viewer, page) => {
  await viewer.open(repo("docs/examples/sweeps.jsonl"));
  await viewer.see("5 of 8 sweeps agree within 0.01 m (62.5%).");
  await viewer.see(/The two ends are 0.042 m apart/);
  await viewer.see("S1.5");
  await viewer.see("S4.2");
  await viewer.see("theirs");
  await viewer.see("spec");
  await page.keyboard.press("n");
  await viewer.see(/The two ends are 0.200 m apart/);
});

use("a route file shows the leg that sticks", async (viewer) => {
  // From the cottage's lawn, through its back wall.
  const point = (x, y) => [0, (0xa9 * 192 + x) / 240 - 101.95, (0xb4 * 192 + y) / 240 - 101.95, 94 / 240, 0];
  const lines = ["uTank2 NAV 1.2", 4, 3, point(150, 20), point(150, 8), point(140, 11)];
  await viewer.drop(write("bot.nav", lines.flat().join("\r\n")));
  await viewer.see("2 legs: 1 passed, 1 stuck, 0 not judged");
  await viewer.see("1.  The leg to line 14 sticks");
  await viewer.see("waypoint");
  await viewer.click("Skills and rules");
  await viewer.enter("run skill", "300");
  await viewer.click("Run it again");
  await viewer.until("fresh report", (texts) => !texts.some(({ text }) => text === "Run it again"));
});

use(
  "a bad file gets a plain message, and what was open stays open",
  async (viewer) => {
    await viewer.see("Tick 48");
    for (const [files, message] of [
      [{ "cat.png": Buffer.from([0x89, 0x50, 0x4e, 0x47, 0, 1, 2]) }, /^cat.png is not a glTF or OBJ level/],
      [{ "keep.FBX": "Kaydara" }, /Export the level as glTF or OBJ/],
      [{ "far.json": readFileSync(SLIDE, "utf8").replaceAll("0xA9B4", "0x1234") }, /first open the DAT files/],
      [{ "cut.json": readFileSync(SLIDE).subarray(0, 150) }, /^cut.json:\d+/],
      [{ "bad.obj": "v 0 0 0\nf 1 2 3\n" }, /^bad.obj:2/],
      [{ "bad.nav": "uTank2 NAV 1.2\n4\nmany\n" }, /^bad.nav:3/],
      [{ "empty.toml": "" }, /^empty.toml/],
      [Object.fromEntries(DATS.map((name) => [name, dat(name).subarray(0, 9000)])), /^client_portal.dat.*9000/],
    ]) {
      await viewer.drop(...Object.entries(files).map(([name, contents]) => write(name, contents)));
      await viewer.see(message);
      await viewer.see("Tick 48");
    }
    const huge = write("huge.glb", "");
    truncateSync(huge, 1 << 30);
    await viewer.drop(huge);
    await viewer.see("huge.glb: the file is larger than the limit of 256 MiB");
  },
  { link: "#example=cellar&tick=48" },
);
