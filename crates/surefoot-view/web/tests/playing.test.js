import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

import { repo, surefoot, use, write } from "./support.js";

use("it opens ready to walk, and what it records replays on the command line", async (viewer, page) => {
  await viewer.see("Your files never leave this machine.");
  await viewer.see("hold to jump");
  await page.keyboard.down("w");
  await viewer.state("place", /indoors/);
  await page.keyboard.up("w");
  await page.keyboard.press("Space");
  await viewer.state("speed", /^0.00/);
  assert.match(surefoot("replay", await viewer.save("Save the last 30 s")), /^identical from tick 0/);
});

use("no key sticks when the tab loses focus, and the browser keeps its shortcuts", async (viewer, page) => {
  await page.keyboard.down("a");
  await page.keyboard.press("q");
  await viewer.state("speed", /^[1-9]/);
  await page.evaluate(() => document.activeElement.blur());
  await viewer.state("speed", /^0.00/);
  const heading = await viewer.state("heading");
  await page.focus("canvas");
  await page.evaluate(() => addEventListener("keydown", (event) => (window.lastKey = event), true));
  for (const shortcut of ["Control+s", "Control+p", "Control+l", "Control+t", "Alt+ArrowRight", "F6"]) {
    await page.keyboard.press(shortcut);
    assert.equal(await page.evaluate(() => window.lastKey.defaultPrevented), false, shortcut);
  }
  assert.equal(await viewer.state("heading"), heading);
  assert(!(await viewer.sees(/Drag to pan/)));
});

use("a click finds a route, which the body follows before the keys take over", async (viewer, page) => {
  await page.mouse.click(1000, 420);
  await viewer.see(/^A route of/);
  await viewer.state("position", ([x]) => x < 137);
  await page.keyboard.down("a");
  await viewer.state("heading", /^[0-9]?[0-9]\./);
});

use(
  "a route with a jump is saved as .nav, which passes here and on the command line",
  async (viewer) => {
    await viewer.see("jump");
    const nav = await viewer.save("Save as .nav");
    await viewer.state("cell", /0x8A020143/);
    assert.match(surefoot("nav", nav), /passed, 0 stuck, 0 not judged/);
    await viewer.drop(nav);
    await viewer.see(/passed, 0 stuck, 0 not judged/);
  },
  { link: "#example=route" },
);

use("a rule's number shows its text, and a changed rule runs the file again", async (viewer, page) => {
  await viewer.click("Cellar");
  await viewer.see("Tick 90");
  await viewer.click("H7.6");
  await viewer.see("Rule H7.6");
  await viewer.see(/Grounded. Run the facing query/);
  await page.keyboard.press("Escape");
  await viewer.click("Skills and rules");
  await viewer.enter("floor_limit", "0,9");
  await viewer.until("another ending", (texts) => !texts.some(({ text }) => text === "H7.6"));
  await viewer.click("Back to retail");
  await viewer.see("H7.6");
});

use(
  "a link holds the example, the place and the camera",
  async (viewer, page) => {
    await viewer.state("cell", /0xA9B40147/);
    await viewer.see(/Drag to pan/);
    await viewer.click("Copy link");
    await viewer.see(/The link is copied/);
    const link = new URLSearchParams(new URL(page.url()).hash.slice(1));
    assert.deepEqual(["example", "view", "camera"].map((key) => link.get(key)), ["town", "above", "0.0,89.0,12.0"]);
    assert.match(link.get("place"), /^0xA9B40147 \[139.0+ 8.0+ 90.9/);
    await page.evaluate(() => (location.hash = "example=roof&tick=20"));
    await viewer.see("Tick 20");
    await page.evaluate(() => (location.hash = "example=moon"));
    await viewer.see(/there is no example `moon`/);
  },
  { link: "#example=town&place=0xA9B40147+[139+8+91]&view=above&camera=0,89,12", permissions: ["clipboard-write"] },
);

use(
  "on a tablet, the keys are on the screen and a tap chooses a finding",
  async (viewer, page) => {
    const tap = async (wanted) => {
      const { x, y } = await viewer.see(wanted);
      await page.touchscreen.tap(x, y);
    };
    await viewer.see(/^6 findings/);
    await tap("3");
    await viewer.see(/An opening 0.90 m wide/);
    await tap("Enter");
    await viewer.see("hold to jump");
  },
  { link: "#example=survey", viewport: { width: 768, height: 1024 }, hasTouch: true },
);

use("a survey lists a level's faults, whose names stay text, and can be saved", async (viewer) => {
  const crypt = readFileSync(repo("crates/surefoot-lab/tests/survey/crypt.obj"), "utf8");
  const level = write("<b>crypt.obj", crypt.replace("Pit_Bottom", "<img/src=x>"));
  await viewer.drop(level);
  await viewer.see("<b>crypt.obj");
  await viewer.click("Survey");
  await viewer.click("1.  A trap: <img/src=x>, at 16, 6, -4");
  await viewer.see(/4.00 m down; the body jumps 1.64 m, so add steps or a ramp/);
  await viewer.state("position", ([, , z]) => z < -3.9);
  const [saved, own] = [await viewer.save("Save the report"), write("own.html", "")];
  surefoot("survey", "--mesh", level, "--report", own);
  assert.equal(readFileSync(saved, "utf8"), readFileSync(own, "utf8"));
});

use("a survey shows its progress while the view stays live, and can be cancelled", async (viewer, page) => {
  // The worker is held back, so that the survey cannot end first.
  await page.route("**/worker.js", () => {});
  await viewer.click("Survey");
  await viewer.see("Surveying 0xA9B4…");
  await page.keyboard.down("s");
  await viewer.state("position", ([, y]) => y > 24);
  await page.keyboard.up("s");
  await viewer.click("Cancel");
  await viewer.until("end to it", (texts) => !texts.some(({ text }) => text.startsWith("Surveying")));

  await page.unroute("**/worker.js");
  const [worker] = await Promise.all([page.waitForEvent("worker"), viewer.click("Survey")]);
  const closed = worker.waitForEvent("close");
  await viewer.see(/^\d+%$/);
  await viewer.see(/^\d+ finding/);
  await closed;
});
