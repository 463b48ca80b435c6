// What is recorded of one thing, in words. The inspector shows it, and two floors are compared by it.

/** @param {number} amount @returns {string} */
const amountText = (amount) => `${Number(amount.toFixed(6))}`;

/** @typedef {(field: string, label: string, value: string) => void} AddFact */

/** @param {Heading} heading @param {number | null | undefined} kind @returns {string} */
const kindName = (heading, kind) => heading.kinds[kind ?? -1]?.name ?? "none";

/** @param {Heading} heading @param {Reel} reel @param {MachineLook} machine @param {AddFact} add @returns {void} */
function addMachineFacts(heading, reel, machine, add) {
  add("inner", "priority", `${machine.priority}`);
  if (machine.kinds)
    add(
      "inner",
      "limited to",
      machine.kinds.map((kind) => kindName(heading, kind)).join(", ") || "nothing",
    );
  if (machine.sweep) add("inner", "sweeps", "yes");
  const state = reel.stateOf(machine);
  if (!state || machine.splits) return;
  add("machines/status", "status", `${STATUS_SIGNS[state.status]} ${state.status}`);
  add(
    "machines/run",
    "run",
    state.run
      ? `${state.run.recipe}, ${amountText(reel.valueOf[machine.state] / MILLION)} s left`
      : "none",
  );
  for (const [recipe, shares] of Object.entries(state.shares))
    for (const side of /** @type {const} */ (["takes", "makes"]))
      for (const [kind, share] of Object.entries(shares[side])) {
        const held = new Map(Object.entries(state.rows[recipe]?.[side] ?? {})).get(kind) ?? 0;
        add(
          "machines/rows",
          `${recipe}${machine.recipes.includes(recipe) ? "" : " (off)"} ${side} ${kind}`,
          `${amountText(held)} of share ${share}`,
        );
      }
  for (const [field, label] of /** @type {const} */ ([
    ["held", "holds"],
    ["stock_shares", "share of"],
    ["inbound", "room reserved for"],
    ["outbound", "reserved for a bot:"],
    ["consumed", "has consumed"],
  ]))
    for (const [kind, amount] of Object.entries(state[field]))
      add(`machines/${field}`, `${label} ${kind}`, amountText(amount));
}

/** @param {Heading} heading @param {Reel} reel @param {TileLook} tile @param {AddFact} add @returns {void} */
function addTileFacts(heading, reel, tile, add) {
  add("inner", "faces", SIDE_NAMES[tile.facing]);
  if (!tile.linked) add("inner", "links", "none until the next rebuild");
  if (tile.network !== undefined) add("inner", "network's oldest serial", `${tile.network}`);
  if (tile.carrier === "pipe")
    add("inner", "fluid", tile.mixed ? "mixed" : kindName(heading, tile.fluid));
  if (tile.carrier === "rail")
    reel.each("line", ({ join, side, holds }) => {
      if (`${join}` === `${tile.at}`)
        add(
          "inner",
          `the rail from the ${SIDE_NAMES[side]}`,
          holds ? "holds the turn" : "stops at its line",
        );
    });
}

/** Front first. @param {Reel} reel @param {Cell} at @param {number} level @returns {[StackLook, number, number][]} Each with its offset and id. */
function stacksOn(reel, at, level) {
  /** @type {[StackLook, number, number][]} */
  const stacks = [];
  reel.each("stack", (stack, offset, id) => {
    if (stack.at[0] === at[0] && stack.at[1] === at[1] && stack.level === level)
      stacks.push([stack, offset, id]);
  });
  return stacks.sort((a, b) => b[1] - a[1] || a[0].kind - b[0].kind);
}

/** @param {Heading} heading @param {Reel} reel @param {Choice} choice @returns {Facts} */
function factsOf(heading, reel, choice) {
  /** @type {Facts} */
  const facts = new Map();
  /** @type {AddFact} */
  const add = (field, label, value) => void facts.set(label, { value, field });
  const look = lookChosen(reel, choice);
  if (look?.is === "machine") addMachineFacts(heading, reel, look, add);
  if (look?.is === "tile") addTileFacts(heading, reel, look, add);
  if (look?.is === "bot") {
    add("bots", "at", `[${look.at.join(", ")}]`);
    add("bots", "carries", kindName(heading, look.cargo));
    add("bots", "bound for", look.to || "nothing");
    reel.each("bot", (bot, progress) => {
      if (bot !== look || !bot.steps) return;
      add("inner", "walks", `${amountText(progress / 1e4)} cm toward [${bot.next.join(", ")}]`);
      add("inner", "cells left to go", `${bot.steps}`);
    });
  }
  if (choice.is === "pile") {
    /** @type {string[]} */
    const piles = [];
    reel.each("pile", ({ at, kind, count, placed }) => {
      if (`${at}` === `${choice.at}`)
        piles.push(`${count} ${kindName(heading, kind)}${placed ? "" : ", not yet placed"}`);
    });
    piles.sort().forEach((pile, place) => add("piles", `pile ${place + 1}`, pile));
  }
  if (choice.is === "floor")
    reel.each("total", ({ kind, total }, amount) =>
      add("totals", `${kindName(heading, kind)} ${total}`, amountText(amount / MILLION)),
    );
  const place =
    choice.is === "tile" ? choice : look?.is === "machine" ? { at: look.at, level: 0 } : null;
  if (place)
    stacksOn(reel, place.at, place.level).forEach(([stack, offset], nth) =>
      add(
        "stacks",
        `stack ${nth + 1}`,
        `${kindName(heading, stack.kind)} at ${amountText(offset / 1e4)} cm${stack.to && ` for ${stack.to}`}`,
      ),
    );
  return facts;
}
