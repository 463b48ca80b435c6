// Where two recorded floors differ.

/**
 * For each cell, all that is on it and that both floors report.
 * @param {Heading} heading @param {Reel} reel @returns {Map<string, string[]>}
 */
function contentsByCell(heading, reel) {
  /** @type {Map<string, string[]>} */
  const cells = new Map();
  /** @type {(field: string, at: Cell, facts: unknown[]) => void} */
  const add = (field, at, facts) => {
    if (heading.leftOut.includes(`field ${field}`)) return;
    const key = JSON.stringify(at);
    cells.set(key, [...(cells.get(key) ?? []), JSON.stringify([field, facts])].sort());
  };
  reel.each("stack", (stack, offset) =>
    add("stacks", stack.at, [stack.kind, stack.level, stack.to, offset]),
  );
  reel.each("pile", (pile) => add("piles", pile.at, [pile.kind, pile.count]));
  reel.each("bot", (bot) => add("bots", bot.at, [bot.name, bot.cargo, bot.to]));
  reel.each("machine", (machine) => {
    const facts = Object.entries({
      ...reel.stateOf(machine),
      run: [reel.stateOf(machine)?.run, reel.valueOf[machine.state]],
    });
    add(
      "machines",
      machine.at,
      facts.filter(([name]) => !heading.leftOut.includes(`field machines/${name}`)),
    );
  });
  return cells;
}

/** @param {Heading} heading @param {Reel[]} reels Two of them. @returns {Cell[]} */
function differingCells(heading, reels) {
  const [one, other] = reels.map((reel) => contentsByCell(heading, reel));
  return [...new Set([...one.keys(), ...other.keys()])]
    .filter((key) => `${one.get(key)}` !== `${other.get(key)}`)
    .map((key) => /** @type {Cell} */ (JSON.parse(key)));
}
