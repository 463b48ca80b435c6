// The panels beside the floor: what is chosen, the frame's events, and a rule.

/** How many events are listed on each side of the present one. */
const EVENTS_IN_REACH = 120;

/** @param {number} amount @returns {string} */
const amountText = (amount) => `${Number(amount.toFixed(6))}`;

/** @param {Look | null} look @returns {string} */
function nameOf(look) {
  if (look?.is === "machine" || look?.is === "bot") return look.name;
  if (look?.is === "tile") return `${look.carrier} [${look.at.join(", ")}]`;
  return look?.is === "pile" ? `pile [${look.at.join(", ")}]` : "";
}

/** @param {Reel} reel @param {Choice | null} choice @returns {Look | null} */
function lookChosen(reel, choice) {
  for (const sort of /** @type {const} */ (["machine", "bot", "pile", "tile"])) {
    /** @type {Look[]} */
    const found = [];
    reel.each(sort, (look) => {
      const is =
        choice &&
        ("name" in choice
          ? "name" in look && look.name === choice.name
          : !("name" in look) && `${look.at}` === `${choice.at}`);
      if (is) found[look.is === "tile" && look.level === 0 ? "unshift" : "push"](look);
    });
    if (found.length) return found[0];
  }
  return null;
}

/** @param {Heading} heading @param {Reel} reel @param {MachineLook} machine @returns {Map<string, string>} */
function machineFacts(heading, reel, machine) {
  const facts = new Map([["priority", `${machine.priority}`]]);
  const state = reel.stateOf(machine);
  if (machine.kinds)
    facts.set(
      "limited to",
      machine.kinds.map((kind) => heading.kinds[kind].name).join(", ") || "nothing",
    );
  if (machine.sweep) facts.set("sweeps", "yes");
  if (!state || machine.splits) return facts;
  facts.set("status", `${STATUS_MARKS[state.status].sign} ${state.status}`);
  facts.set(
    "run",
    state.run
      ? `${state.run.recipe}, ${amountText(reel.valueOf[machine.state] / MILLION)} s left`
      : "none",
  );
  for (const [recipe, shares] of Object.entries(state.shares))
    for (const side of /** @type {const} */ (["takes", "makes"]))
      for (const [kind, share] of Object.entries(shares[side])) {
        const held = new Map(Object.entries(state.rows[recipe]?.[side] ?? {})).get(kind) ?? 0;
        facts.set(
          `${recipe}${machine.recipes.includes(recipe) ? "" : " (off)"} ${side} ${kind}`,
          `${amountText(held)} of share ${share}`,
        );
      }
  const isStock = Object.keys(state.shares).length === 0;
  /** @type {[string, Amounts][]} */
  const columns = [
    ["holds", isStock ? state.held : {}],
    ["share of", state.stock_shares],
    ["room reserved for", state.inbound],
    ["reserved for a bot:", state.outbound],
    ["has consumed", state.consumed],
  ];
  for (const [label, amounts] of columns)
    for (const [kind, amount] of Object.entries(amounts))
      facts.set(`${label} ${kind}`, amountText(amount));
  return facts;
}

/** @param {Heading} heading @param {Reel} reel @param {Look | null} look @returns {Map<string, string>} */
function factsOf(heading, reel, look) {
  /** @type {(kind: number | null | undefined) => string} */
  const kindName = (kind) => heading.kinds[kind ?? -1]?.name ?? "none";
  const facts = look?.is === "machine" ? machineFacts(heading, reel, look) : new Map();
  if (look?.is === "bot")
    facts
      .set("at", `[${look.at.join(", ")}]`)
      .set("carries", kindName(look.cargo))
      .set("bound for", look.to || "nothing");
  if (look?.is === "pile")
    facts.set(kindName(look.kind), `${look.count}${look.placed ? "" : ", not yet placed"}`);
  if (look?.is === "tile" && !look.linked) facts.set("links", "none until the next rebuild");
  if (look?.is === "tile" && look.network !== undefined)
    facts.set("network's oldest serial", `${look.network}`);
  if (look?.is === "tile" && look.carrier === "pipe")
    facts.set("fluid", look.mixed ? "mixed" : kindName(look.fluid));
  /** @type {[number, StackLook][]} */
  const stacks = [];
  if (look?.is === "tile" || look?.is === "machine")
    reel.each(
      "stack",
      (stack, offset) => `${stack.at}` === `${look.at}` && stacks.push([offset, stack]),
    );
  stacks
    .sort((a, b) => b[0] - a[0])
    .forEach(([offset, stack], place) =>
      facts.set(
        `stack ${place + 1}`,
        `${kindName(stack.kind)} at ${amountText(offset / 1e4)} cm${stack.to && ` for ${stack.to}`}`,
      ),
    );
  return facts;
}

/** One column for each floor. @param {Heading} heading @param {Reel[]} reels @param {Choice | null} choice @returns {Node[]} */
function inspectorOf(heading, reels, choice) {
  const looks = reels.map((reel) => lookChosen(reel, choice));
  const look = looks.find((each) => each);
  if (!look) return [element("p", "soft", "Click a machine, a tile, a bot or a pile, or press N.")];
  const sides = reels.map((reel, side) => factsOf(heading, reel, looks[side]));
  const rows = [...new Set(sides.flatMap((facts) => [...facts.keys()]))].map((label) => {
    const values = sides.map((facts) => facts.get(label) ?? "–");
    return element(
      "tr",
      values.every((value) => value === values[0]) ? "" : "differs",
      ...[label, ...values].map((text) => element("td", "", text)),
    );
  });
  if (reels.length > 1)
    rows.unshift(
      element("tr", "", ...["", ...heading.labels].map((label) => element("th", "", label))),
    );
  return [
    element(
      "h2",
      "",
      nameOf(look),
      element("span", "soft", look.is === "machine" ? ` · ${look.type}` : ""),
    ),
    element("table", "", ...rows),
  ];
}

/**
 * The events of the frame that the reel is in, or has just ended.
 * @param {Heading} heading @param {Reel} reel @param {(position: number) => void} goTo @returns {HTMLElement}
 */
function eventsOf(heading, reel, goTo) {
  const now = reel.position;
  const first = Math.max(reel.beyond(now, "frame", -1), now - EVENTS_IN_REACH);
  const last = Math.min(reel.beyond(now - 1, "frame", 1), now + EVENTS_IN_REACH);
  const list = element("ol");
  const version = reel.layoutVersion;
  let stage = -1;
  for (let position = first + 1; position <= last; ++position) {
    const step = reel.steps[position - 1];
    if (step.rule < 0) continue;
    if (step.stage !== stage)
      list.append(element("li", "stage", heading.stages[(stage = step.stage)]));
    // Things are named as they stood at the step, since one may be gone a moment later.
    const named = () => [step.subject, step.object].map((id) => nameOf(reel.look(id)));
    const before = (reel.seek(position - 1), named());
    const names = (reel.seek(position), named())
      .map((name, end) => name || before[end])
      .filter((name) => name);
    const lot =
      step.kind < 0
        ? ""
        : `: ${step.amount ? `${amountText(step.amount)} ` : ""}${heading.kinds[step.kind].name}`;
    const { id } = heading.rules[step.rule];
    const link = Object.assign(element("a", "", id), { href: `#${id}` });
    const item = element("li", position > now ? "ahead" : "", link, ` ${names.join(" → ")}${lot}`);
    if (position === now) item.setAttribute("aria-current", "step");
    item.addEventListener("click", () => goTo(position));
    list.append(item);
  }
  reel.seek(now);
  reel.layoutVersion = version;
  return list;
}

/** @param {Heading} heading @param {string} id @returns {Node[]} */
function ruleOf(heading, id) {
  const rule = heading.rules.find((each) => each.id === id);
  if (!rule) return [];
  const text = rule.text
    .split("`")
    .map((part, place) => (place % 2 ? element("code", "", part) : part));
  return [
    element("h2", "", rule.id, element("span", "soft", ` · ${rule.basis}, §${rule.section}`)),
    element("p", "", ...text),
  ];
}

/** @param {Heading} heading @param {Reel[]} reels @returns {Node[]} */
function keyOf(heading, reels) {
  const looks = reels.flatMap((reel) => reel.looks);
  const kinds = new Set(
    looks.map((look) =>
      look?.is === "tile" ? look.fluid : look && "kind" in look ? look.kind : undefined,
    ),
  );
  const statuses = Object.entries(STATUS_MARKS).map(([status, { sign, line }]) => {
    const mark = element("span", "", `${sign} `);
    mark.style.color = line;
    return element("span", "", mark, status);
  });
  return [
    ...[...heading.kinds.keys()]
      .filter((kind) => kinds.has(kind))
      .map((kind) => kindLabel(heading, kind)),
    ...statuses,
  ];
}
