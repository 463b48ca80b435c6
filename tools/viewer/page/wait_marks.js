// Drawing what waits for what, and the rails' stop lines.

/** A run's wait is at its front stack. @param {Scene} scene @param {WaitLook} wait @returns {Cell} */
function spotOfWait(scene, wait) {
  const front = wait.who.is === "tile" && stacksOn(scene.reel, wait.who.at, wait.who.level)[0];
  if (front) return scene.spotOf(front[0], front[1]);
  const [x, y, width, height] = boxOf(scene.reel, wait.who) ?? [0, 0, 1, 1];
  return [x + width / 2, y + height / 2];
}

/** In cells. @param {CanvasRenderingContext2D} pen @param {Scene} scene @returns {void} */
function drawStopLines(pen, scene) {
  scene.reel.each("line", (line, offset) => {
    const [x, y] = scene.spotOf(line, offset);
    const [towardX] = scene.spotOf(line, offset + 1e4);
    const [dx, dy] = towardX === x ? [0.46, 0] : [0, 0.46];
    const bar = new Path2D();
    bar.moveTo(x - dx, y - dy);
    bar.lineTo(x + dx, y + dy);
    strokePath(
      pen,
      bar,
      line.holds ? theme.running : theme.bad,
      0.09,
      line.holds ? [0.1, 0.06] : [],
    );
  });
}

/** @param {Path2D} path @param {Cell} from @param {Cell} to @returns {void} */
function traceArrow(path, [x, y], [toX, toY]) {
  const length = Math.hypot(toX - x, toY - y);
  if (length < 0.05) return;
  // It bows to one side, so that it hides no stack and two opposite ones stay apart.
  const bow = Math.min(0.55 + length / 8, 1.5) / length;
  const [viaX, viaY] = [(x + toX) / 2 + (toY - y) * bow, (y + toY) / 2 - (toX - x) * bow];
  const heading = Math.atan2(toY - viaY, toX - viaX);
  const [tipX, tipY] = [toX - 0.12 * Math.cos(heading), toY - 0.12 * Math.sin(heading)];
  path.moveTo(x, y);
  path.quadraticCurveTo(viaX, viaY, tipX, tipY);
  for (const turn of [-0.5, 0.5]) {
    path.moveTo(tipX, tipY);
    path.lineTo(tipX - 0.2 * Math.cos(heading + turn), tipY - 0.2 * Math.sin(heading + turn));
  }
}

/** In cells. @param {CanvasRenderingContext2D} pen @param {Scene} scene @param {number[]} waits @returns {void} */
function drawWaits(pen, scene, waits) {
  const { reel } = scene;
  const stuck = new Path2D();
  const stopped = new Set(
    waitsWhere(reel, (wait) => wait.prospect !== "may move").map(
      (id) => `${waitAt(reel, id).sort} ${waitAt(reel, id).subject}`,
    ),
  );
  if (waits.length)
    reel.each("stack", (stack, offset) => {
      const tile = scene.tiles.get(placeKey(stack.at, stack.level));
      if (!stopped.has(`${tile?.carrier} ${tile?.lane}`)) return;
      const [x, y] = scene.spotOf(stack, offset);
      stuck.moveTo(x + scene.heading.radius, y);
      stuck.arc(x, y, scene.heading.radius, 0, 2 * Math.PI);
    });
  strokePath(pen, stuck, theme.bad, 0.04);
  const [cycle, others] = [new Path2D(), new Path2D()];
  // Outside a cycle, a few arrows say as much as many.
  for (const wait of waits.map((id) => waitAt(reel, id)))
    for (const other of wait.on
      .filter((id) => waits.includes(id))
      .slice(0, wait.prospect === "root" ? Infinity : 2))
      traceArrow(
        wait.prospect === "root" ? cycle : others,
        spotOfWait(scene, wait),
        spotOfWait(scene, waitAt(reel, other)),
      );
  strokePath(pen, others, theme.ink, 0.045);
  strokePath(pen, cycle, theme.bad, 0.075);
}

/** In pixels: each has its number in the list of reasons. @param {CanvasRenderingContext2D} pen @param {Scene} scene @param {View} view @param {number[]} waits @returns {void} */
function drawWaitNumbers(pen, scene, view, waits) {
  /** @type {Map<string, {spot: Cell, numbers: number[], isRoot: boolean}>} */
  const badges = new Map();
  waits.slice(0, MOST_REASONS).forEach((id, place) => {
    const wait = waitAt(scene.reel, id);
    const spot = spotOfWait(scene, wait);
    const badge = badges.get(`${spot}`) ?? { spot, numbers: [], isRoot: false };
    badges.set(`${spot}`, {
      spot,
      numbers: [...badge.numbers, place + 1],
      isRoot: badge.isRoot || wait.prospect === "root",
    });
  });
  for (const { spot, numbers, isRoot } of badges.values())
    drawBadge(
      pen,
      scene.toPixels(view, ...spot),
      numbers.join(","),
      isRoot ? theme.bad : theme.ink,
    );
}
