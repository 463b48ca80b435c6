// What the page says first: what went wrong, and which frames it holds.

/** The repeating part's commonest events are listed, up to so many. */
const MOST_REPEATED = 8;

/** @param {number} count @param {string} noun @returns {string} */
const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** The end, or else that of the last frame's processor that it happened in. @param {Heading} heading @param {Reel} reel @returns {number} */
function failurePosition(heading, reel) {
  const stage = heading.stages.indexOf(heading.failure?.stage ?? "");
  for (let position = reel.steps.length; position > (reel.frameEnds.at(-1) ?? 0); --position)
    if (reel.steps[position - 1].stage === stage) return position;
  return reel.steps.length;
}

/** The recording's frame from which it repeats. It may be below zero. @param {Heading} heading @param {Reel} reel @returns {number | null} */
const loopStart = (heading, reel) =>
  heading.failure?.repeats ? reel.frameEnds.length - 1 - heading.failure.repeats : null;

/** Empty if it holds them all. @param {Heading} heading @param {Reel} reel @returns {string} */
function rangeText({ firstFrame, scriptFrames: [start, end], ticks }, reel) {
  const isWithinFrame = reel.steps.length > (reel.frameEnds.at(-1) ?? 0);
  const last = Math.min(end, firstFrame + reel.frameEnds.length - (isWithinFrame ? 0 : 1));
  if (firstFrame <= start && last >= end) return "";
  const part = last === end && last - firstFrame === 60 * ticks ? "the last minute: " : "";
  return `This page holds only ${part}frames ${firstFrame} to ${last}, of ${end}. To record others, add --frames FROM:TO.`;
}

/** The reel is at its end. @param {Heading} heading @param {Reel} reel @param {(frame: number) => void} goToFrame @returns {Node[]} */
function repeatsOf(heading, reel, goToFrame) {
  const start = loopStart(heading, reel);
  if (start === null) return [];
  const tally = tallySince(
    heading,
    reel,
    start,
    (step) => step.amount > 0 || /^run\//.test(heading.rules[step.rule].id),
  );
  const frames = counted(heading.failure?.repeats ?? 0, "frame");
  const items = tally
    .slice(0, MOST_REPEATED)
    .map(({ rule, text, count }) =>
      element("li", "", `${count} × `, ruleLink(heading.rules[rule].id), ` ${text}`),
    );
  if (tally.length > MOST_REPEATED)
    items.push(element("li", "soft", `and ${tally.length - MOST_REPEATED} more`));
  return [
    element(
      "p",
      "",
      button("loop", () => goToFrame(start), `From frame ${heading.firstFrame + start}`),
      ` the floor repeats every ${frames}, for ever. `,
      items.length ? "Each time round:" : "Nothing is handed over in that time.",
    ),
    element("ul", "", ...items),
  ];
}

/**
 * The last edits after the first frame, and the last things that were handed over.
 * @param {Heading} heading @param {Reel} reel @param {(position: number) => void} goTo @returns {Node[]}
 */
function leadUpOf(heading, reel, goTo) {
  const left = { edits: 3, transfers: 5 };
  /** @type {HTMLElement[]} */
  const items = [];
  const end = reel.position;
  reel.excursion(() => {
    for (let position = end; position > (reel.frameEnds[1] ?? 1); --position) {
      const step = reel.steps[position - 1];
      const isTransfer = step.amount > 0 && heading.stages[step.stage] !== "supply";
      const sort = step.stage === reel.editStage ? "edits" : isTransfer ? "transfers" : null;
      if (step.rule < 0 || !sort || left[sort]-- <= 0) continue;
      const text = eventText(heading, step, reel.namedAt(position));
      items.unshift(
        element(
          "li",
          "",
          button(
            `before ${position}`,
            () => goTo(position),
            `frame ${heading.firstFrame + reel.frame()}`,
          ),
          " ",
          ruleLink(heading.rules[step.rule].id),
          ` ${text}`,
        ),
      );
    }
  });
  return items.length
    ? [element("h3", "", "The last edits and hand-overs before it"), element("ul", "", ...items)]
    : [];
}

/** It is at the failure. @param {Player} player @returns {Node[]} */
function failureOf(player) {
  const { heading, lead, reels } = player;
  const { failure } = heading;
  if (!failure) return [];
  return [
    ...(failure.facts.length ? [tableOf(failure.facts)] : []),
    ...ruleOf(heading, failure.rule),
    ...repeatsOf(heading, lead, (frame) => player.goToFrame(frame)),
    ...(failure.repeats || reels.length > 1
      ? []
      : leadUpOf(heading, lead, (position) => player.goTo(position))),
  ];
}

/** Empty if nothing in the chain has stopped for good. @param {Reel} reel @param {number[]} chain @returns {string} */
function causeIn(reel, chain) {
  const roots = chain.map((id) => waitAt(reel, id)).filter((wait) => wait.prospect === "root");
  if (!roots[0]?.on.length) return roots[0]?.text ?? "";
  const carrier = roots.every((wait) => wait.sort === roots[0].sort) ? roots[0].sort : "";
  return carrier === "rail" || carrier === "belt"
    ? `the ${carrier}s are in gridlock, with each stack waiting for the next in a cycle`
    : "machines and carriers wait for each other in a cycle";
}

/** With its cause, if it goes on for ever because something has stopped. @param {Failure} failure @param {Reel} reel @returns {string} */
function failureSentence({ sentence, subject, repeats }, reel) {
  return reel.excursion(() => {
    reel.seek(Infinity);
    const look = repeats ? lookChosen(reel, subject) : null;
    const own = look
      ? ownWaits(reel, look).filter((id) => waitAt(reel, id).prospect !== "may move")
      : [];
    const cause = causeIn(reel, chainFrom(reel, own));
    return cause ? `${sentence}, because ${cause}.` : `${sentence}.`;
  });
}

/**
 * The machines that have stopped for good by the end of a run, if any has.
 * @param {Reel} reel @returns {{sentence: string, machine: Choice} | null}
 */
function stoppageAtEnd(reel) {
  return reel.excursion(() => {
    reel.seek(Infinity);
    const stopped = waitsWhere(reel, (wait) => wait.sort === "run" && wait.prospect !== "may move");
    if (!stopped.length) return null;
    const chain = stopped
      .slice(0, 200)
      .map((id) => chainFrom(reel, [id]))
      .reduce((a, b) => (b.length > a.length ? b : a));
    const names = stopped
      .map((id) => waitAt(reel, id).who)
      .map((who) => ("name" in who ? who.name : ""));
    const who =
      names.length > 4
        ? counted(names.length, "machine")
        : names.map((name) => `"${name}"`).join(", ");
    return {
      sentence: `By the end, ${who} will never run again: ${causeIn(reel, chain)}.`,
      machine: waitAt(reel, chain[0]).who,
    };
  });
}
