// Why a thing is not moving: following the recorded graph of what waits for what.

/** A chain of reasons is cut off after so many. */
const MOST_REASONS = 16;
/** Who has had a kind is counted over so many frames, unless the floor repeats. */
const RIVAL_FRAMES = 900;

/** @param {Reel} reel @param {number} id @returns {WaitLook} */
const waitAt = (reel, id) => /** @type {WaitLook} */ (reel.look(id));

/** @param {Reel} reel @param {(wait: WaitLook) => boolean} wanted @returns {number[]} */
function waitsWhere(reel, wanted) {
  /** @type {number[]} */
  const ids = [];
  reel.each("wait", (wait, _, id) => wanted(wait) && ids.push(id));
  return ids;
}

/** @param {Reel} reel @param {ChoosableLook} look @returns {number[]} */
function ownWaits(reel, look) {
  if (look.is === "tile")
    return waitsWhere(reel, (wait) => wait.sort === look.carrier && wait.subject === look.lane);
  const key = keyOfChoice(choiceOf(look));
  const own = waitsWhere(reel, (wait) => keyOfChoice(wait.who) === key);
  const run = own.filter((id) => waitAt(reel, id).sort === "run");
  return run.length ? run : own;
}

/**
 * Those and all that they wait for, each straight after one that waits for it. It stops at one that
 * is getting on.
 * @param {Reel} reel @param {number[]} first @returns {number[]}
 */
function chainFrom(reel, first) {
  /** @type {Set<number>} */
  const chain = new Set();
  for (const open = [...first].reverse(); open.length; ) {
    const id = /** @type {number} */ (open.pop());
    if (chain.has(id)) continue;
    chain.add(id);
    if (first.includes(id) || !waitAt(reel, id).moves)
      open.push(...[...waitAt(reel, id).on].reverse());
  }
  return [...chain];
}

/** Whether the front stack on a tile was elsewhere a frame ago. @param {Reel} reel @param {TileLook} tile @returns {boolean} */
function hasJustMoved(reel, tile) {
  const [stack, offset, id] = stacksOn(reel, tile.at, tile.level)[0];
  return reel.excursion(() => {
    reel.seek(reel.frameEnds[Math.max(reel.frame() - 1, 0)]);
    return reel.look(id) !== stack || reel.valueOf[id] !== offset;
  });
}

/**
 * The steps with a rule since a frame, counted by what each did. The commonest come first.
 * @param {Heading} heading @param {Reel} reel @param {number} since
 * @param {(step: Step) => boolean} wanted @returns {{rule: number, text: string, taker: Look | null, count: number}[]}
 */
function tallySince(heading, reel, since, wanted) {
  /** @type {Map<string, {rule: number, text: string, taker: Look | null, count: number}>} */
  const tally = new Map();
  const end = reel.position;
  reel.excursion(() => {
    for (let position = reel.frameEnds[Math.max(since, 0)] + 1; position <= end; ++position) {
      const step = reel.steps[position - 1];
      if (step.rule < 0 || !wanted(step)) continue;
      const named = reel.namedAt(position);
      const text = eventText(heading, { ...step, amount: 0 }, named);
      const entry = tally.get(`${step.rule} ${text}`) ?? {
        rule: step.rule,
        text,
        taker: named[1],
        count: 0,
      };
      tally.set(`${step.rule} ${text}`, { ...entry, count: entry.count + 1 });
    }
  });
  return [...tally.values()].sort((a, b) => b.count - a.count);
}

/**
 * A machine that only loses every contest waits for nothing that has stopped. This names who wins.
 * @param {Heading} heading @param {Reel} reel @param {WaitLook} wait @returns {Node[]}
 */
function rivalsOf(heading, reel, wait) {
  if (wait.sort !== "input" || wait.prospect !== "may move" || !("name" in wait.who)) return [];
  const frames = Math.min(heading.failure?.repeats || RIVAL_FRAMES, reel.frame());
  const got = new Map([[wait.who.name, 0]]);
  let isByDemand = false;
  const moves = (/** @type {Step} */ step) =>
    step.kind >= 0 &&
    step.amount > 0 &&
    step.kind === (wait.lacks ?? step.kind) &&
    heading.stages[step.stage] !== "supply";
  for (const { rule, taker, count } of tallySince(heading, reel, reel.frame() - frames, moves)) {
    const { id } = heading.rules[rule];
    if (taker?.is !== "machine" || taker.splits || !/\/(move|deliver|flow|drop-off)$/.test(id))
      continue;
    got.set(taker.name, (got.get(taker.name) ?? 0) + count);
    isByDemand ||= id !== "belt/deliver";
  }
  if (got.size < 2) return [];
  const counts = [...got].slice(0, 6).map(([name, count]) => `${name} ${count}`);
  const what = wait.lacks === null ? "" : ` of ${kindName(heading, wait.lacks)}`;
  return [
    element(
      "p",
      "",
      `Deliveries${what} in the last ${frames} frames: ${counts.join(", ")}. `,
      ...(isByDemand ? ["Who is served first is decided by ", ruleLink("demand/order"), "."] : []),
    ),
  ];
}

/**
 * @param {Heading} heading @param {Reel} reel @param {number[]} chain
 * @param {(choice: Choice) => void} choose @returns {HTMLElement}
 */
function reasonsOf(heading, reel, chain, choose) {
  const items = chain.slice(0, MOST_REASONS).map((id, place) => {
    const wait = waitAt(reel, id);
    const awaited = wait.on
      .map((other) => chain.indexOf(other) + 1)
      .filter((number) => number > 0)
      .sort((a, b) => a - b);
    const isCause = wait.prospect === "root" && !wait.on.length;
    return element(
      "li",
      wait.prospect === "root" ? "root" : "",
      button(`reason ${place}`, () => choose(wait.who), wait.text),
      awaited.length
        ? `, and waits for ${awaited.length > 1 ? "any of " : ""}${awaited.map((number) => `(${number})`).join(" ")}. `
        : isCause
          ? ". This is the cause. "
          : ". ",
      ruleLink(heading.rules[wait.rule].id),
    );
  });
  if (chain.length > MOST_REASONS)
    items.push(element("li", "soft", `and ${chain.length - MOST_REASONS} more`));
  return element("ol", "reasons", ...items);
}

/**
 * The answer, and the waits that it lists.
 * @param {Heading} heading @param {Reel} reel @param {ChoosableLook | null} look
 * @param {(choice: Choice) => void} choose @returns {{nodes: Node[], chain: number[]}}
 */
function whyOf(heading, reel, look, choose) {
  const answer = (/** @type {string} */ text) => ({
    nodes: [element("p", "soft", text)],
    chain: [],
  });
  if (
    !look ||
    look.is === "pile" ||
    (look.is === "tile" && !stacksOn(reel, look.at, look.level).length)
  )
    return { nodes: [], chain: [] };
  if (!waitsWhere(reel, () => true).length)
    return look.is === "tile" && !look.linked
      ? answer("Nothing on it moves until the next rebuild links it.")
      : { nodes: [], chain: [] };
  const own = ownWaits(reel, look);
  if (!own.length) return answer(look.is === "bot" ? "It has no job." : "It has no recipe to run.");
  const wait = waitAt(reel, own[0]);
  if (look.is === "tile" && wait.prospect === "may move" && hasJustMoved(reel, look))
    return answer("Its stack is moving.");
  if (look.is === "bot" && wait.moves) return answer("It is getting on with its job.");
  if (look.is === "machine" && reel.stateOf(look)?.status === "running")
    return {
      nodes: [
        element(
          "p",
          "soft",
          "It is running. Which recipe it starts next is decided by ",
          ruleLink("run/start"),
          ".",
        ),
      ],
      chain: [],
    };
  const chain = chainFrom(reel, own);
  const roots = chain.filter(
    (id) => waitAt(reel, id).prospect === "root" && waitAt(reel, id).on.length,
  );
  const verdict =
    wait.prospect === "may move"
      ? ""
      : roots.length
        ? `It has stopped for good. ${roots.map((id) => `(${chain.indexOf(id) + 1})`).join(" ")} wait for each other in a cycle, so none can go first.`
        : "It has stopped for good.";
  const isBehind = look.is === "tile" && keyOfChoice(wait.who) !== keyOfChoice(choiceOf(look));
  return {
    nodes: [
      element("h3", "", "Why is this not moving?"),
      element("p", "", `${isBehind ? "It is queued behind the front of its run. " : ""}${verdict}`),
      reasonsOf(heading, reel, chain, choose),
      ...chain.slice(0, 3).flatMap((id) => rivalsOf(heading, reel, waitAt(reel, id))),
    ],
    chain,
  };
}
