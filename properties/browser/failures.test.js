// Each sort of failure's page opens at the failure, says what happened, and shows why.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { clickCell, floorproof, folder, open, openFile, picture, program } from "./pages.js";

const finding = (name) => `examples/findings/${name}.floor.json`;
const captions = (page) => page.locator("figcaption").allTextContents();

/** What the last drawing of each floor had over it. */
const overlays = (page) =>
  page.evaluate(() => {
    const { player } = window;
    const drawn = [];
    for (const scene of player.scenes)
      scene.draw = (view, overlay) => {
        delete scene.draw;
        drawn.push({
          boxes: overlay.marked.filter((choice) => boxOf(scene.reel, choice)).length,
          waits: overlay.waits.map((id) => scene.reel.look(id)),
        });
        scene.draw(view, overlay);
      };
    player.render();
    return drawn;
  });

test("a gridlock has its cycle of waiting, its stop lines and where it repeats", async (t) => {
  const page = await open(t, "explore", finding("rail-gridlock"));
  await picture(page, "gridlock.png");
  assert.match(await page.textContent("#verdict"), /for ever/);
  assert.match(await page.textContent("#why"), /stopped for good.*in a cycle/);
  const [{ waits }] = await overlays(page);
  const cycle = waits.filter((wait) => wait.prospect === "root");
  assert.ok(cycle.length > 1 && cycle.every((wait) => wait.on.length));
  assert.ok(await page.isVisible("#loop"));
  const [, moves] = /after ([\d,]+) moves/.exec(page.report);
  assert.match(await page.textContent("#loop"), new RegExp(`frame ${moves.replace(",", "")}`));

  const join = await page.evaluate(() => window.player.lead.looks.find((look) => look?.holds).join);
  await page.keyboard.press("Escape");
  await clickCell(page, join);
  assert.match(await page.textContent("#inspector"), /holds the turn/);
  await page.keyboard.press("Escape");
  await clickCell(page, cycle[0].who.at);
  assert.match(await page.textContent("#why"), /Why is this not moving\?.*waits for.*rail\//);
});

test("a starved machine's page names the one that is served, and a merge's the gap", async (t) => {
  const machine = await open(t, "explore", finding("longest-waiting-starves"));
  assert.match(await machine.textContent("#why"), /younger 0, older [1-9].*demand\/order/);
  const merge = await open(t, "explore", "examples/starved-merge.floor.json");
  assert.match(await merge.textContent("#why"), /needs a gap.*belt\/merge/);
});

test("a run that stops for good leads to the root, and an unmet expectation to its machine", async (t) => {
  const dead = await open(t, "run", finding("full-storage"));
  assert.match(await dead.textContent("#why"), /"heap" is full of "slag".*This is the cause/);
  const unmet = await open(t, "run", finding("rail-order-inverts-priority"));
  assert.match(await unmet.textContent("#verdict.fails"), /expectation is unmet/);
  assert.match(await unmet.textContent("#inspector h2"), /^high/);
  const cut = await open(t, "run", finding("fluid-crosses-a-cut"));
  assert.match(await cut.textContent("#failure"), /edit\/remove pipe \[.*pipe\/flow/);
});

async function expectRace(page) {
  const [first, second] = (await captions(page))[0].split(" before ");
  assert.match(await page.textContent("#verdict"), new RegExp(`${first} and ${second} race`));
  assert.equal((await captions(page))[1], `${second} before ${first}`);
  assert.ok(
    (await overlays(page)).every(({ boxes }) => boxes > 0),
    `${first} and ${second}`,
  );
  assert.ok((await page.locator("tr.differs").count()) > 0, `${first} and ${second}`);
  const [, frame] = /frame (\d+)/.exec(await page.textContent("#verdict"));
  assert.match(await page.textContent("#when"), new RegExp(`^frame ${frame} `));
}

test("a race names its pair, and marks and opens the difference on both sides", async (t) => {
  const page = await open(t, "verify", finding("shared-room"));
  await expectRace(page);
  await picture(page, "race.png");
  await page.keyboard.press("ArrowLeft");
  assert.ok((await overlays(page)).every(({ boxes }) => boxes === 0));
});

test("so does every witness of a schedule, a sync's too", async (t) => {
  const pages = path.join(folder, "races");
  floorproof(
    "schedule",
    "--cut",
    "bot-walk:topology,pipes:sync-pipes",
    "--cases",
    "128",
    "--html",
    path.join(pages, "a.html"),
    "--out",
    folder,
  );
  assert.ok(fs.readdirSync(pages).length > 4);
  for (const name of fs.readdirSync(pages))
    await expectRace(await openFile(t, path.join(pages, name)));
});

test("a difference has the reference beside the engine, and is marked only where it is", async (t) => {
  for (const words of [
    [`${program} serve --plant merge-cuts-in`, "--shrink-seconds", "2"],
    ["timestamps-as-written", "examples/findings/queue-restarts.lane.json"],
  ]) {
    const page = await open(t, "conform", "--exact", "--engine", ...words);
    assert.deepEqual(await captions(page), ["the reference", "the engine"]);
    assert.ok((await overlays(page)).every(({ boxes }) => boxes > 0));
    assert.ok((await page.locator("tr.differs").count()) > 0);
    for (let steps = 0; steps < 6; ++steps) {
      await page.keyboard.press(",");
      assert.ok((await overlays(page)).every(({ boxes }) => boxes === 0));
      assert.equal(await page.locator("tr.differs").count(), 0);
    }
  }
});

test("a broken law has the engine's own states, the rule and what it allows, in a trace too", async (t) => {
  const engine = `${program} serve --plant merge-cuts-in`;
  const found = floorproof(
    "conform",
    "--engine",
    engine,
    "--cases",
    "0",
    "--out",
    folder,
    "--json",
  );
  const { floor } = JSON.parse(found.stdout).failures[0];
  const trace = path.join(folder, "cuts-in.trace");
  floorproof("run", floor, "--plant", "merge-cuts-in", "--trace", trace);
  for (const words of [
    [floor, "--engine", engine],
    ["--trace", trace],
  ]) {
    const page = await open(t, "conform", ...words);
    const [, rule, frame] = /(\S+) \(§\S+\) is broken, after frame (\d+)/.exec(page.report);
    const [, allowed] = /allowed: (.*)/.exec(page.report);
    assert.deepEqual(await captions(page), ["the engine"]);
    assert.ok((await page.textContent("#failure")).includes(`allowed${allowed}${rule} · stated`));
    assert.match(await page.textContent("#when"), new RegExp(`^frame ${frame} `));
    assert.ok((await overlays(page))[0].boxes > 0);
  }
});

test("the fast engine's run has a page of its own states", async (t) => {
  const page = await open(t, "run", finding("full-storage"), "--engine", "fast");
  assert.deepEqual(await captions(page), ["the engine"]);
  assert.match(await page.textContent("#verdict"), /"heap" is full/);
});

test("a copied stack is drawn as two", async (t) => {
  const page = await open(t, "fuzz", "--plant", "flip-copies", "--seed", "1");
  assert.ok(
    await page.evaluate(() =>
      window.player.scenes[0].stacksBySpot(() => true).some(({ stacks }) => stacks.length > 1),
    ),
  );
});

test("a violation, a refuted theorem and a shrunk floor open in their frame, with their rule", async (t) => {
  for (const words of [
    ["fuzz", "--plant", "merge-cuts-in", "--seed", "1"],
    ["prove", "belts-at-a-merge", "--plant", "merge-cuts-in"],
    ["shrink", finding("shared-room")],
  ]) {
    const page = await open(t, ...words);
    const [, frame] = /^In frame (\d+)/.exec(await page.textContent("#verdict.fails"));
    assert.match(await page.textContent("#when"), new RegExp(`^frame ${frame} `));
    assert.match(await page.textContent("#failure h2"), /^\w+\/\S+ · /);
    if (words[0] === "prove") assert.match(await page.textContent("#note"), /refutes the theorem/);
  }
});
