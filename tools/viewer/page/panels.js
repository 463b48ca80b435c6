// The panels beside the floor: what is chosen, the frame's events, and a rule.

/** How many events are listed on each side of the present one. */
const EVENTS_IN_REACH = 120;

/** @param {string} id @returns {HTMLElement} */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** `key` finds it again after its panel is rewritten. @param {string} key @param {() => void} act @param {string} text @returns {HTMLElement} */
function button(key, act, text) {
  const node = element("button", "plain", text);
  node.dataset.key = key;
  node.addEventListener("click", act);
  return node;
}

/** @param {string} id @param {string} key @returns {HTMLElement} */
function ruleLink(id, key = id) {
  const link = Object.assign(element("a", "", id), { href: `#${id}` });
  link.dataset.key = `rule ${key}`;
  return link;
}

/** Keeps the focus on the same control, or else in the panel. @param {HTMLElement} panel @param {Node[]} nodes @returns {void} */
function rewrite(panel, nodes) {
  const focused = document.activeElement;
  const key =
    focused instanceof HTMLElement && panel.contains(focused) ? (focused.dataset.key ?? "") : null;
  panel.replaceChildren(...nodes);
  if (key === null) return;
  const controls = /** @type {HTMLElement[]} */ ([...panel.querySelectorAll("[data-key]")]);
  (controls.find((control) => control.dataset.key === key) ?? panel).focus({ preventScroll: true });
}

/** @param {string[][]} rows @param {(row: string[]) => string} classOf @returns {HTMLTableElement} */
const tableOf = (rows, classOf = () => "") =>
  element(
    "table",
    "",
    ...rows.map((row) =>
      element("tr", classOf(row), ...row.map((text) => element("td", "", text))),
    ),
  );

/**
 * One column for each floor.
 * @param {Heading} heading @param {Reel[]} reels @param {Choice | null} choice
 * @param {boolean} compares Whether the floors are at the same point. @returns {Node[]}
 */
function inspectorOf(heading, reels, choice, compares) {
  if (!choice)
    return [element("p", "soft", "Click a machine, a stack, a bot or a pile, or press N.")];
  const look = reels.map((reel) => lookChosen(reel, choice)).find((each) => each) ?? null;
  const name =
    "name" in choice
      ? choice.name
      : "at" in choice
        ? `[${choice.at.join(", ")}]`
        : "The floor's totals";
  const sides = reels.map((reel) => factsOf(heading, reel, choice));
  const differing = compares ? differingLabels(heading, sides) : [];
  const labels = [...new Set([...differing, ...sides.flatMap((facts) => [...facts.keys()])])];
  const table = tableOf(
    labels.map((label) => [label, ...sides.map((facts) => facts.get(label)?.value ?? "–")]),
    ([label]) => (differing.includes(label) ? "differs" : ""),
  );
  if (reels.length > 1)
    table.prepend(
      element("tr", "", ...["", ...heading.labels].map((label) => element("th", "", label))),
    );
  const sort = look?.is === "machine" ? look.type : look?.is === "bot" ? "bot" : "";
  return [
    element("h2", "", nameOf(look) || name, element("span", "soft", sort && ` · ${sort}`)),
    labels.length
      ? table
      : element(
          "p",
          "soft",
          choice.is === "floor" ? "There are none yet." : "It is not on the floor now.",
        ),
  ];
}

/** @param {Heading} heading @param {Step} step @param {(Look | null)[]} named @returns {string} */
function eventText(heading, { kind, amount }, named) {
  const names = named
    .map(nameOf)
    .filter((name) => name)
    .join(" → ");
  return kind < 0
    ? names
    : `${names}: ${amount ? `${amountText(amount)} ` : ""}${heading.kinds[kind].name}`;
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
  let stage = -1;
  reel.excursion(() => {
    for (let position = first + 1; position <= last; ++position) {
      const step = reel.steps[position - 1];
      if (step.rule < 0) continue;
      if (step.stage !== stage)
        list.append(element("li", "stage", heading.stages[(stage = step.stage)]));
      const text = eventText(heading, step, reel.namedAt(position)) || "the floor";
      const item = element(
        "li",
        position > now ? "ahead" : "",
        ruleLink(heading.rules[step.rule].id, `${position}`),
        " ",
        button(`event ${position}`, () => {}, text),
      );
      if (position === now) item.setAttribute("aria-current", "step");
      item.addEventListener("click", () => goTo(position));
      list.append(item);
    }
  });
  return list;
}

/** @type {Record<string, string>} */
const BASES = {
  stated: "stated by the design",
  assumed: "assumed, where the design is silent",
  proposed: "a proposed repair",
};

/** @param {Heading} heading @param {string} id @returns {Node[]} */
function ruleOf(heading, id) {
  const rule = heading.rules.find((each) => each.id === id);
  if (!rule) return [];
  const text = rule.text
    .split("`")
    .map((part, place) => (place % 2 ? element("code", "", part) : part));
  return [
    element(
      "h2",
      "",
      rule.id,
      element("span", "soft", ` · ${BASES[rule.basis]}, §${rule.section}`),
    ),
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
  const entry = (
    /** @type {string} */ sign,
    /** @type {string} */ colour,
    /** @type {string} */ meaning,
  ) => {
    const mark = element("span", "", `${sign} `);
    mark.style.color = `var(--${colour})`;
    return element("span", "", mark, meaning);
  };
  const has = (/** @type {(look: Look) => boolean} */ wanted) =>
    looks.some((look) => look && wanted(look));
  return [
    ...[...heading.kinds.keys()]
      .filter((kind) => kinds.has(kind))
      .map((kind) => kindLabel(heading, kind)),
    ...(has((look) => look.is === "machine")
      ? Object.entries(STATUS_SIGNS).map(([status, sign]) => entry(sign, status, status))
      : []),
    entry("┅", "ink", "named by this step"),
    ...(has((look) => look.is === "machine" && look.bots) ? [entry("□", "soft", "bot port")] : []),
    ...(has((look) => look.is === "line")
      ? [
          entry("┃", "bad", "stop line"),
          entry("┇", "running", "stop line of the rail that holds the turn"),
        ]
      : []),
    ...(has((look) => look.is === "wait" && look.prospect !== "may move")
      ? [
          entry("→", "ink", "waits for"),
          entry("→", "bad", "cycle of waiting"),
          entry("◯", "bad", "stuck for good"),
        ]
      : []),
  ];
}
