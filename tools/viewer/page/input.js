// The keyboard, the mouse and the buttons; and starting the page.

/** @param {Player} player @returns {void} */
function listenToKeys(player) {
  /** @type {Map<string, () => void>} */
  const actions = new Map(
    Object.entries({
      " ": () => player.togglePlay(),
      ArrowLeft: () => player.step("frame", -1),
      ArrowRight: () => player.step("frame", 1),
      "[": () => player.step("processor", -1),
      "]": () => player.step("processor", 1),
      ",": () => player.step("rule", -1),
      ".": () => player.step("rule", 1),
      Home: () => player.goTo(1),
      End: () => player.goTo(Infinity),
      w: () => player.pan(0, -60),
      a: () => player.pan(-60, 0),
      s: () => player.pan(0, 60),
      d: () => player.pan(60, 0),
      "+": () => player.zoom(1.25),
      "=": () => player.zoom(1.25),
      "-": () => player.zoom(0.8),
      0: () => player.fit(),
      n: () => player.chooseNext(1),
      p: () => player.chooseNext(-1),
      Escape: () => void (player.choice = null),
    }),
  );
  addEventListener("keydown", (event) => {
    const action = actions.get(event.key.length === 1 ? event.key.toLowerCase() : event.key);
    const target = event.target instanceof HTMLElement ? event.target : document.body;
    const isTheirs =
      target.matches("select") || (event.key === " " && target.matches("button, summary"));
    if (!action || isTheirs || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    action();
    player.render();
  });
}

/** @param {Player} player @param {Scene} scene @returns {void} */
function listenToPointer(player, scene) {
  const { canvas } = scene;
  const pointOf = (/** @type {MouseEvent} */ event) =>
    scene.toCells(player.view, event.offsetX, event.offsetY);
  /** @type {{x: number, y: number, moved: number} | null} */
  let drag = null;
  canvas.addEventListener("pointerdown", (event) => {
    canvas.setPointerCapture(event.pointerId);
    drag = { x: event.clientX, y: event.clientY, moved: 0 };
  });
  canvas.addEventListener("pointermove", ({ clientX: x, clientY: y }) => {
    if (!drag) return;
    player.pan(drag.x - x, drag.y - y);
    drag = { x, y, moved: drag.moved + Math.hypot(drag.x - x, drag.y - y) };
    player.render();
  });
  canvas.addEventListener("pointerup", (event) => {
    if (drag && drag.moved < 4) player.chooseAt(scene.reel, pointOf(event));
    drag = null;
    player.render();
  });
  canvas.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      player.zoom(Math.exp(-event.deltaY / 500), pointOf(event));
      player.render();
    },
    { passive: false },
  );
}

/** @param {Player} player @returns {void} */
function listenToControls(player) {
  const goToFrame = (/** @type {number} */ frame) => player.goTo(player.lead.frameEnds[frame]);
  byId("play").addEventListener("click", () => player.togglePlay());
  byId("fit").addEventListener("click", () => (player.fit(), player.render()));
  player.scrub.addEventListener("input", () => goToFrame(Number(player.scrub.value)));
  byId("plot").addEventListener("click", (event) => goToFrame(player.plots.frameAt(event.offsetX)));
  for (const button of document.querySelectorAll("button")) {
    const { unit, way } = button.dataset;
    if (unit)
      button.addEventListener("click", () => player.step(/** @type {Unit} */ (unit), Number(way)));
  }
  addEventListener("hashchange", () => player.showRule(location.hash.slice(1)));
  addEventListener("resize", () => player.render());
}

/** @returns {Promise<Player>} */
async function start() {
  const { heading, reels } = await loadRecording(byId("recording").textContent ?? "");
  document.title = `${heading.title} · floorproof`;
  byId("title").textContent = heading.title;
  byId("note").textContent = heading.note;
  byId("note").classList.toggle("fails", heading.fails);
  byId("key").append(...keyOf(heading, reels));
  const player = new Player(heading, reels);
  listenToKeys(player);
  listenToControls(player);
  for (const scene of player.scenes) listenToPointer(player, scene);
  player.fit();
  // A failure opens where it is, and anything else once it is built.
  player.seek(heading.fails ? Infinity : (player.lead.frameEnds[1] ?? Infinity));
  if (player.differing.length) player.chooseAt(player.lead, heading.marked ?? player.differing[0]);
  player.lead.each("machine", ({ name }) => {
    if (heading.fails && heading.note.includes(`/machines/${name}/`)) player.choice = { name };
  });
  player.showRule(location.hash.slice(1));
  player.render();
  return player;
}

/** Also for a browser's console, and the tests. */
const started = start();
started.catch((error) => (byId("note").textContent = `The recording could not be read: ${error}`));
