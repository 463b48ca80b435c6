// The page, in headless Chromium. With SCREENSHOTS set to a folder, it also leaves pictures there.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const program = process.env.FLOORPROOF ?? "build/floorproof";
const folder = fs.mkdtempSync(path.join(os.tmpdir(), "floorproof-pages-"));
const factory = "examples/circuit-works.floor.json";
let browser;
let pages = 0;

before(async () => {
  const executablePath =
    process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
});
after(async () => {
  await browser.close();
  fs.rmSync(folder, { recursive: true });
});

const floorproof = (...words) =>
  spawnSync(program, words, { encoding: "utf8", maxBuffer: 1 << 28 });

function saved(name, json) {
  fs.writeFileSync(path.join(folder, name), JSON.stringify(json));
  return path.join(folder, name);
}

/** Fails the test if the page throws, or asks for anything but itself. */
async function open(t, ...words) {
  const file = path.join(folder, `${++pages}.html`);
  const { stderr } = floorproof(
    ...words,
    "--html",
    file,
    ...(words[0] === "run" ? [] : ["--out", folder]),
  );
  assert.ok(fs.existsSync(file), stderr);
  const page = await browser.newPage({ viewport: { width: 1400, height: 800 } });
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on(
    "request",
    (request) => request.url().startsWith(pathToFileURL(file).href) || faults.push(request.url()),
  );
  t.after(async () => (await page.close(), assert.deepEqual(faults, [])));
  await page.goto(pathToFileURL(file).href);
  await page.evaluate("started.then((player) => void (window.player = player))");
  return Object.assign(page, { bytes: fs.statSync(file).size });
}

const picture = (page, name) =>
  process.env.SCREENSHOTS && page.screenshot({ path: path.join(process.env.SCREENSHOTS, name) });

/** What the page holds, in the words of `run --json`. */
const stateIn = (page) =>
  page.evaluate(() => {
    const { lead, heading } = window.player;
    const state = { stacks: [], machines: {}, bots: {}, piles: [] };
    lead.each("stack", (stack, offset) =>
      state.stacks.push(`${heading.kinds[stack.kind].name} ${stack.at} ${offset} ${stack.to}`),
    );
    lead.each("pile", (pile) =>
      state.piles.push(`${heading.kinds[pile.kind].name} ${pile.at} ${pile.count}`),
    );
    lead.each("bot", (bot) => (state.bots[bot.name] = bot.at));
    lead.each("machine", (machine) => {
      const { held, inbound, status } = lead.stateOf(machine);
      state.machines[machine.name] = { held, inbound, status, left: lead.valueOf[machine.state] };
    });
    return { ...state, stacks: state.stacks.sort(), piles: state.piles.sort() };
  });

function stateAfter(floor) {
  const state = JSON.parse(floorproof("run", floor, "--json").stdout);
  const each = (map, convert) =>
    Object.fromEntries(Object.entries(map).map(([name, value]) => [name, convert(value)]));
  return {
    stacks: state.stacks
      .map(
        (stack) =>
          `${stack.kind} ${stack.at} ${Math.round(stack.offset_cm * 1e4)} ${stack.to ?? ""}`,
      )
      .sort(),
    piles: state.piles.map((pile) => `${pile.kind} ${pile.at} ${pile.count}`).sort(),
    bots: each(state.bots, (bot) => bot.at),
    machines: each(state.machines, ({ held, inbound, status, run }) => ({
      held,
      inbound,
      status,
      left: Math.round((run?.seconds_left ?? 0) * 1e6),
    })),
  };
}

async function clickCell(page, at) {
  const box = await page.locator("#floors canvas").first().boundingBox();
  const [x, y] = await page.evaluate(
    ([x, y]) => window.player.scenes[0].toPixels(window.player.view, x + 0.5, y + 0.5),
    at,
  );
  await page.mouse.click(box.x + x, box.y + y);
}

test("ends in the state that run prints, and does so again after going back to the start", async (t) => {
  for (const floor of [
    factory,
    "examples/battery-plant.floor.json",
    "properties/stored/every-fragment.floor.json",
  ]) {
    const page = await open(t, "run", floor);
    const first = await stateIn(page);
    for (const key of ["End", "Home", "End"]) await page.keyboard.press(key);
    assert.deepEqual(await stateIn(page), stateAfter(floor));
    await page.locator("#scrub").fill("1");
    assert.deepEqual(await stateIn(page), first);
  }
});

test("steps by frame, processor and rule, and each event links to its rule", async (t) => {
  const page = await open(t, "run", factory, "--frames", "600:900");
  const when = () => page.textContent("#when");
  assert.match(await when(), /^frame 601 /);
  await page.keyboard.press("ArrowRight");
  assert.match(await when(), /^frame 602 · 10.03 s/);
  const stages = [];
  do await page.keyboard.press("]");
  while (stages.push((await when()).split(" · ")[1]) < 20 && stages.at(-1) !== "belts");
  assert.ok(stages.includes("recipes") && stages.at(-1) === "belts", `${stages}`);
  const afterBelts = await stateIn(page);
  await page.click("[aria-label='Rule back']");
  assert.notDeepEqual(await stateIn(page), afterBelts);
  await page.keyboard.press(".");
  assert.deepEqual(await stateIn(page), afterBelts);
  await page.locator("#events a", { hasText: "belt/advance" }).first().click();
  assert.match(await page.textContent("#rule"), /belt\/advance.*which is twice the stack radius/);
});

test("a stack is in one place after every single step", async (t) => {
  const page = await open(t, "run", "properties/stored/every-fragment.floor.json");
  const unexplained = await page.evaluate(() => {
    const { lead, heading } = window.player;
    const changes = new Map([
      ["belt/load", 1],
      ["rail/load", 1],
      ["belt/deliver", -1],
      ["rail/deliver", -1],
    ]);
    const count = (position) => (
      lead.seek(position), lead.lookOf.filter((look) => lead.looks[look]?.is === "stack").length
    );
    return lead.steps.filter(({ rule }, place) => {
      const id = heading.rules[rule]?.id ?? "";
      return (
        place > 0 &&
        !/^(edit|splitter)/.test(id) &&
        -count(place) + count(place + 1) !== (changes.get(id) ?? 0)
      );
    });
  });
  assert.deepEqual(unexplained, []);
});

test("plays, pans, zooms, and shows a machine's rows, shares and reservations", async (t) => {
  const page = await open(t, "run", "examples/battery-plant.floor.json", "--frames", "0:2700");
  await page.keyboard.press(" ");
  await page.waitForFunction(() => window.player.lead.frame() > 10);
  await page.keyboard.press(" ");
  await page.locator("#scrub").fill("1500");
  const reserving = await page.evaluate(() => {
    const { lead } = window.player;
    let found;
    lead.each("machine", (machine) => {
      const { inbound, shares } = lead.stateOf(machine);
      if (Object.keys(inbound).length && Object.keys(shares).length) found = machine;
    });
    return found;
  });
  await clickCell(page, reserving.at);
  assert.match(
    await page.textContent("#inspector"),
    new RegExp(`${reserving.name}.*of share.*room reserved for.*runs a minute`),
  );
  for (const key of ["]", "]", "]", "."]) await page.keyboard.press(key);
  await picture(page, "factory.png");

  const view = () => page.evaluate(() => window.player.view);
  const fitted = await view();
  for (const key of ["+", "d"]) await page.keyboard.press(key);
  assert.ok((await view()).scale > fitted.scale && (await view()).x > fitted.x);
  await page.mouse.move(400, 300);
  await page.mouse.down();
  await page.mouse.move(400, 200);
  await page.mouse.up();
  assert.ok((await view()).y > fitted.y);
  await page.keyboard.press("0");
  assert.deepEqual(await view(), fitted);
  assert.ok(
    await page.evaluate(() => window.player.plots.rates.some(({ rate }) => rate.at(-1) > 0)),
  );
});

test("a race has both orders side by side, with the difference marked at its end only", async (t) => {
  const page = await open(
    t,
    "verify",
    "examples/findings/shared-room.floor.json",
    "--skip",
    "theorems",
  );
  assert.deepEqual(
    (await page.locator("figcaption").allTextContents()).map((label) => /\S before \S/.test(label)),
    [true, true],
  );
  assert.ok((await page.evaluate(() => window.player.differing.length)) > 0);
  assert.ok((await page.locator("tr.differs").count()) > 0);
  await picture(page, "race.png");
  await page.keyboard.press("ArrowLeft");
  assert.equal(await page.evaluate(() => window.player.differing.length), 0);
});

test("a divergence has the reference beside the engine, for a floor and for a lane", async (t) => {
  for (const words of [
    [`${program} serve --plant merge-cuts-in`, "--shrink-seconds", "2"],
    ["timestamps-as-written", "examples/findings/queue-restarts.lane.json"],
  ]) {
    const page = await open(t, "conform", "--exact", "--engine", ...words);
    assert.deepEqual(await page.locator("figcaption").allTextContents(), [
      "the reference",
      "the engine",
    ]);
    assert.ok(
      (await page.evaluate(
        () => differingCells(window.player.heading, window.player.reels).length,
      )) > 0,
    );
    await page.keyboard.press("Home");
    assert.equal(await page.evaluate(() => window.player.differing.length), 0);
  }
});

test("every command that finds a counterexample can show it", async (t) => {
  for (const words of [
    ["fuzz", "--plant", "merge-cuts-in", "--seed", "1"],
    ["shrink", "examples/findings/shared-room.floor.json"],
    ["explore", "examples/jammed-belt.floor.json"],
    ["schedule", "--cut", "rail-load:belts", "--no-edge-witnesses"],
  ])
    assert.ok((await (await open(t, ...words)).textContent("#note.fails")).length > 10, `${words}`);
});

test("names stay text", async (t) => {
  const name = `</script><img src=x onerror="window.hit=1">&amp;`;
  const floor = saved("names.floor.json", {
    about: name,
    catalogue: { kinds: { [name]: "solid", ["__proto__"]: "solid" } },
    script: [
      { do: "place", type: "sink", name, at: [0, 0] },
      { do: "put", kind: name, count: 2, in: name },
      { do: "put", kind: "__proto__", in: name },
      { do: "step", frames: 40 },
    ],
  });
  const page = await open(t, "run", floor);
  await page.keyboard.press("n");
  for (const panel of ["#note", "#inspector h2", "#inspector table", "#events"])
    assert.ok((await page.textContent(panel)).includes(name), panel);
  assert.match(await page.textContent("#inspector"), /holds __proto__1/);
  assert.equal(await page.evaluate(() => document.images.length + (window.hit ?? 0)), 0);
});

test("a minute of a floor of 500 pieces is under 10 MB", async (t) => {
  const whole = path.join(folder, "bench.floor.json");
  floorproof("bench", "--save-floor", whole);
  const floor = JSON.parse(fs.readFileSync(whole, "utf8"));
  floor.script = [...floor.script.slice(0, 2 + 22 * 23), { do: "step", seconds: 150 }];
  const page = await open(t, "run", saved("large.floor.json", floor));
  assert.ok(page.bytes < 10e6, `${page.bytes} bytes`);
  const each = await page.evaluate(async () => {
    const { player } = window;
    const start = performance.now();
    player.playing = { seconds: 0, at: 0 };
    for (const end of player.lead.frameEnds.slice(0, 120)) {
      player.seek(end);
      player.render();
      // Reading a pixel makes the browser finish drawing.
      player.scenes[0].canvas.getContext("2d").getImageData(0, 0, 1, 1);
    }
    return (performance.now() - start) / 120;
  });
  assert.equal(await page.evaluate(() => window.player.lead.frameEnds.length), 1801);
  t.diagnostic(`${(page.bytes / 1e6).toFixed(2)} MB; ${each.toFixed(1)} ms to draw a frame`);
});
