// Playing a page, and finding things in it.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { clickCell, factory, floorproof, folder, open, picture, saved } from "./pages.js";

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

const oreLine = (...script) =>
  saved("line.floor.json", {
    catalogue: { kinds: { ore: "solid" } },
    script: [
      { do: "place", type: "dock", name: "dock", at: [0, 0] },
      {
        do: "lay",
        carrier: "belt",
        path: [
          [1, 0],
          [3, 0],
        ],
      },
      { do: "place", type: "sink", name: "out", at: [4, 0] },
      ...script,
    ],
  });
const supply = (per_minute) => ({ do: "supply", kind: "ore", per_minute });
const wait = (seconds) => ({ do: "step", seconds });

async function enter(page, key, text) {
  await page.keyboard.press(key);
  await page.keyboard.press("Control+a");
  await page.keyboard.type(text);
  await page.keyboard.press("Enter");
  await page.keyboard.press("Escape");
}

test("a rate is zero before a flow starts and once it has stopped", async (t) => {
  const page = await open(t, "run", oreLine(wait(20), supply(30), wait(30), supply(0), wait(20)));
  const rate = await page.evaluate(() => [...window.player.plots.rates[0].rate]);
  assert.deepEqual(
    [15, 19.9, 25, 40, 49, 51, 69].map((time) => Math.round(rate[30 * time])),
    [0, 0, 30, 30, 30, 0, 0],
  );
});

test("a machine's shares and the last frame are the command's", async (t) => {
  const page = await open(t, "run", oreLine(supply(23), wait(70)));
  await enter(page, "/", "OUT");
  const [, runs, running, starved, blocked] = /out +sink +(\S+) +(\S+) +(\S+) +(\S+)/.exec(
    page.report,
  );
  assert.ok(
    (await page.textContent("#inspector")).includes(
      `${runs} runs a minute, ${running} running, ${starved} starved, ${blocked} blocked`,
    ),
  );
  await page.keyboard.press("End");
  assert.match(page.report, /2,100 frames/);
  assert.match(await page.textContent("#when"), /^frame 2100 /);
  assert.equal(await page.textContent("#range"), "");
});

test("says that it holds only the last minute", async (t) => {
  const page = await open(t, "run", oreLine(supply(30), wait(200)));
  assert.match(
    await page.textContent("#range"),
    /only the last minute: frames 4200 to 6000, of 6000/,
  );
  await enter(page, "g", "12");
  assert.match(await page.textContent("#answer"), /has frames 4200 to 6000/);
});

test("goes to a frame, finds a thing, and jumps to its next event or a rule's", async (t) => {
  const page = await open(t, "run", oreLine(supply(30), wait(20)));
  await enter(page, "g", "300");
  assert.match(await page.textContent("#when"), /^frame 300 /);
  await enter(page, "/", "dock");
  assert.match(await page.textContent("#inspector h2"), /^dock/);
  await page.keyboard.press("k");
  assert.match(await page.textContent("#when"), /^frame 359 /);
  assert.match(await page.textContent("#events [aria-current]"), /dock/);
  await enter(page, "/", "belt/deliver");
  const first = await page.textContent("#when");
  for (const key of ["k", "j"]) {
    await page.keyboard.press(key);
    assert.match(await page.textContent("#events [aria-current]"), /belt\/deliver/);
    assert.equal((await page.textContent("#when")) === first, key === "j");
  }
});

test("the keyboard picks a belt, a pile and a bot, and keeps its focus", async (t) => {
  const page = await open(
    t,
    "run",
    oreLine(
      supply(60),
      { do: "put", kind: "ore", at: [1, 1] },
      { do: "bot", name: "bo", at: [4, 0] },
      wait(5),
    ),
  );
  const chosen = async (key) => (await page.keyboard.press(key), page.textContent("#inspector h2"));
  const names = [];
  while (names.length < 5) names.push(await chosen("n"));
  assert.deepEqual(names, ["dock · dock", "out · sink", "bo · bot", "pile [1, 1]", "belt [1, 0]"]);
  assert.equal(await chosen("Shift+ArrowRight"), "belt [2, 0]");
  await clickCell(page, [4, 0]);
  assert.equal(await page.textContent("#inspector h2"), "bo · bot");
  assert.equal(await chosen("Enter"), "out · sink");

  await enter(page, "g", "90");
  await page.locator("#events button").first().focus();
  const focused = () => page.evaluate(() => document.activeElement.dataset.key);
  const key = await focused();
  await page.keyboard.press("Enter");
  assert.equal(await focused(), key);
});

test("follows the system's dark theme, on the floor too", async (t) => {
  const page = await open(t, "run", oreLine(wait(1)));
  const lightness = () =>
    page.evaluate(() => {
      const { scenes, view } = window.player;
      const pixel = scenes[0].canvas
        .getContext("2d")
        .getImageData(...scenes[0].toPixels(view, 2.3, 0.35), 1, 1).data;
      return [pixel[1], Number(/\d+/.exec(getComputedStyle(document.body).backgroundColor))];
    });
  assert.ok((await lightness()).every((value) => value > 200));
  await page.emulateMedia({ colorScheme: "dark" });
  await page.waitForFunction(() => theme.page !== "#ffffff");
  assert.ok((await lightness()).every((value) => value < 80));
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
