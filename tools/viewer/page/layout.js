// Drawing what is built. Lengths are in cells.

/** @param {Cell} at @param {number} level @returns {string} */
const placeKey = (at, level = 0) => `${at[0]},${at[1]},${level}`;

/** @param {Cell} at @param {number} side @param {number} reach @returns {Cell} */
const fromCentre = (at, side, reach) => [
  at[0] + 0.5 + WAYS[side][0] * reach,
  at[1] + 0.5 + WAYS[side][1] * reach,
];

/** @param {CanvasRenderingContext2D} pen @param {Path2D} path @param {string} colour @param {number} width @param {number[]} dashes @returns {void} */
function strokePath(pen, path, colour, width, dashes = []) {
  Object.assign(pen, { strokeStyle: colour, lineWidth: width, lineJoin: "round" });
  pen.setLineDash(dashes);
  pen.stroke(path);
  pen.setLineDash([]);
}

/** @param {Path2D} path @param {TileLook} tile @returns {void} */
function traceArms(path, tile) {
  const [first = tile.facing, ...others] = tile.arms;
  for (const side of others.length ? others : [-1]) {
    path.moveTo(...fromCentre(tile.at, first, 0.505));
    path.lineTo(...fromCentre(tile.at, 0, 0));
    if (side >= 0) path.lineTo(...fromCentre(tile.at, side, 0.505));
  }
}

/** @param {Path2D} path @param {Cell} tip @param {number} side @param {number} size @returns {void} */
function traceChevron(path, [x, y], side, size) {
  const [dx, dy] = WAYS[side];
  path.moveTo(x - (dx + dy) * size, y - (dy + dx) * size);
  path.lineTo(x, y);
  path.lineTo(x - (dx - dy) * size, y - (dy - dx) * size);
}

/** @param {CanvasRenderingContext2D} pen @param {TileLook[]} tiles @returns {void} */
function drawTiles(pen, tiles) {
  const [belts, rails, pipes, arrows, mixed] = [0, 0, 0, 0, 0].map(() => new Path2D());
  /** @type {Map<number, Path2D>} */
  const fluids = new Map();
  for (const tile of tiles) {
    traceArms({ belt: belts, rail: rails, pipe: pipes }[tile.carrier], tile);
    if (tile.mixed) traceArms(mixed, tile);
    if (tile.fluid !== undefined) {
      if (!fluids.has(tile.fluid)) fluids.set(tile.fluid, new Path2D());
      traceArms(/** @type {Path2D} */ (fluids.get(tile.fluid)), tile);
    }
    if (tile.carrier !== "pipe")
      for (const side of tile.exits)
        traceChevron(arrows, fromCentre(tile.at, side, 0.36), side, 0.11);
  }
  strokePath(pen, belts, theme["belt-edge"], 0.74);
  strokePath(pen, belts, theme.belt, 0.64);
  strokePath(pen, rails, theme.sleeper, 0.72, [0.1, 0.2367]);
  strokePath(pen, rails, theme.rail, 0.5);
  strokePath(pen, rails, theme["rail-bed"], 0.38);
  strokePath(pen, arrows, theme.soft, 0.05);
  strokePath(pen, pipes, theme.pipe, 0.32);
  strokePath(pen, pipes, theme.page, 0.22);
  for (const [kind, path] of fluids) strokePath(pen, path, colourOf(kind), 0.22);
  strokePath(pen, mixed, theme.bad, 0.22, [0.125, 0.125]);
}

/** @param {CanvasRenderingContext2D} pen @param {MachineLook} machine @returns {void} */
function drawPorts(pen, machine) {
  const arrows = new Path2D();
  const doors = new Path2D();
  for (const { at, side, type, flow } of machine.ports)
    if (type !== "bot")
      traceChevron(
        arrows,
        fromCentre(at, side, flow === "in" ? 0.3 : 0.42),
        flow === "in" ? (side + 2) % 4 : side,
        0.1,
      );
    else if (machine.bots) doors.rect(at[0] + 0.15, at[1] + 0.15, 0.12, 0.12);
  if (machine.favours !== null)
    for (const reach of [0.3, 0.42])
      traceChevron(arrows, fromCentre(machine.at, machine.favours, reach), machine.favours, 0.1);
  strokePath(pen, arrows, theme.soft, 0.05);
  strokePath(pen, doors, theme.soft, 0.035);
}

/**
 * @param {CanvasRenderingContext2D} pen @param {MachineLook} machine
 * @param {StateLook | null} state @param {number} timeLeft @returns {void}
 */
function drawMachine(pen, machine, state, timeLeft) {
  const [x, y, width, height] = [...machine.at, ...machine.size];
  const status = state?.status ?? "idle";
  const body = new Path2D();
  body.roundRect(x + 0.04, y + 0.04, width - 0.08, height - 0.08, machine.splits ? 0.4 : 0.12);
  pen.fillStyle = machine.splits ? theme.belt : theme[`${status}-fill`];
  pen.fill(body);
  strokePath(pen, body, theme[status], 0.06, status === "starved" ? [0.16, 0.09] : []);
  drawPorts(pen, machine);
  if (!state?.run) return;
  const done = 1 - timeLeft / (machine.lengths[state.run.recipe] ?? timeLeft);
  pen.fillStyle = `${theme.running}44`;
  pen.fillRect(x + 0.18, y + height - 0.26, width - 0.36, 0.1);
  pen.fillStyle = theme.running;
  pen.fillRect(x + 0.18, y + height - 0.26, (width - 0.36) * done, 0.1);
}
