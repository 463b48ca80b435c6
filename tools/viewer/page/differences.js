// Where two recorded floors differ.

/**
 * The labels of the facts that both floors report, and that they have otherwise.
 * @param {Heading} heading @param {Facts[]} sides @returns {string[]}
 */
function differingLabels(heading, sides) {
  const isReported = (/** @type {string} */ field) =>
    ![field, field.split("/")[0]].some((name) => heading.leftOut.includes(`field ${name}`));
  return [...new Map(sides.flatMap((facts) => [...facts]))]
    .filter(
      ([label, { field }]) =>
        isReported(field) &&
        sides.some((facts) => facts.get(label)?.value !== sides[0].get(label)?.value),
    )
    .map(([label]) => label);
}

/** The floor itself comes last. @param {Heading} heading @param {Reel[]} reels @returns {Choice[]} */
function differingChoices(heading, reels) {
  /** @type {Choice[]} */
  const all = [...reels.flatMap(choicesInTurn)];
  // An engine may report a stack where there is no tile.
  for (const reel of reels)
    reel.each("stack", ({ at, level }) => {
      if (!choicesAt(reel, at).some((choice) => choice.is !== "bot"))
        all.push({ is: "tile", at, level });
    });
  all.push({ is: "floor" });
  return [...new Map(all.map((choice) => [keyOfChoice(choice), choice])).values()].filter(
    (choice) =>
      differingLabels(
        heading,
        reels.map((reel) => factsOf(heading, reel, choice)),
      ).length,
  );
}
