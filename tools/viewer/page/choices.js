// The things that can be chosen, and where each is.

/** @param {Look | null} look @returns {look is ChoosableLook} */
const isChoosable = (look) => ["machine", "bot", "tile", "pile"].includes(look?.is ?? "");

/** @param {ChoosableLook} look @returns {Choice} */
const choiceOf = (look) =>
  look.is === "machine" || look.is === "bot"
    ? { is: look.is, name: look.name }
    : { is: look.is, at: look.at, level: look.is === "tile" ? look.level : 0 };

/** Equal for equal choices. @param {Choice} choice @returns {string} */
const keyOfChoice = (choice) =>
  `${choice.is} ${"name" in choice ? choice.name : "at" in choice ? placeKey(choice.at, choice.level) : ""}`;

/** @param {Look | null} look @returns {string} */
function nameOf(look) {
  if (look?.is === "machine" || look?.is === "bot") return look.name;
  if (look?.is === "tile")
    return `${look.carrier} [${look.at.join(", ")}]${look.level ? " below" : ""}`;
  return look?.is === "pile" ? `pile [${look.at.join(", ")}]` : "";
}

/** The smaller things first, since they are drawn on top. @param {Reel} reel @returns {ChoosableLook[]} */
function choosablesOf(reel) {
  /** @type {ChoosableLook[]} */
  const looks = [];
  for (const sort of /** @type {const} */ (["bot", "machine", "pile", "tile"]))
    reel.each(sort, (look) => looks.push(look));
  return looks;
}

/** @param {Reel} reel @param {Choice | null} choice @returns {ChoosableLook | null} */
function lookChosen(reel, choice) {
  /** @type {ChoosableLook | null} */
  let found = null;
  if (!choice || choice.is === "floor") return found;
  const key = keyOfChoice(choice);
  reel.each(choice.is, (look) => keyOfChoice(choiceOf(look)) === key && (found ??= look));
  return found;
}

/** West, north, width and height. @param {Reel} reel @param {Choice} choice @returns {[number, number, number, number] | null} */
function boxOf(reel, choice) {
  if ("at" in choice) return [...choice.at, 1, 1];
  const look = lookChosen(reel, choice);
  return look && (look.is === "machine" ? [...look.at, ...look.size] : [...look.at, 1, 1]);
}

/** @param {Reel} reel @param {Cell} at @returns {Choice[]} */
function choicesAt(reel, at) {
  const covers = (/** @type {ChoosableLook} */ look) =>
    at.every(
      (value, axis) =>
        value >= look.at[axis] &&
        value < look.at[axis] + (look.is === "machine" ? look.size[axis] : 1),
    );
  const isUnder = (/** @type {ChoosableLook} */ look) =>
    Number(look.is === "tile" && look.level < 0);
  return choosablesOf(reel)
    .filter(covers)
    .sort((a, b) => isUnder(a) - isUnder(b))
    .map(choiceOf);
}

/** In the order that N and P go through them. @param {Reel} reel @returns {Choice[]} */
function choicesInTurn(reel) {
  const rank = (/** @type {ChoosableLook} */ look) =>
    ["machine", "bot", "pile", "tile"].indexOf(look.is);
  const all = choosablesOf(reel)
    .sort(
      (a, b) => rank(a) - rank(b) || (a.is === "tile" ? a.at[1] - b.at[1] || a.at[0] - b.at[0] : 0),
    )
    .map(choiceOf);
  return [...new Map(all.map((choice) => [keyOfChoice(choice), choice])).values()];
}

/**
 * A name in any case, a part of one, or a cell. It need not be on the floor now.
 * @param {Reel} reel @param {string} text @returns {Choice | null}
 */
function choiceNamed(reel, text) {
  const named = reel.looks.filter(isChoosable).filter((look) => "name" in look);
  const small = text.toLowerCase();
  const exact =
    named.find((look) => nameOf(look) === text) ??
    named.find((look) => nameOf(look).toLowerCase() === small);
  const cell = /(-?\d+)[\s,]+(-?\d+)\W*$/.exec(text);
  if (!exact && cell) return choicesAt(reel, [Number(cell[1]), Number(cell[2])])[0] ?? null;
  const found = exact ?? named.find((look) => nameOf(look).toLowerCase().includes(small));
  return found ? choiceOf(found) : null;
}
