// The keyboard, the mouse and the buttons.

/** @param {Player} player @param {number} way @returns {void} */
function seekEvent(player, way) {
  byId("answer").textContent = player.goToNextEvent(way)
    ? ""
    : `There is no ${way > 0 ? "later" : "earlier"} event.`;
}

/** A rule's next event, or else a thing. @param {Player} player @param {string} text @returns {void} */
function seekByName(player, text) {
  player.soughtRule = player.heading.rules.findIndex(({ id }) => id === text.toLowerCase());
  if (player.soughtRule >= 0) return player.showRule(text.toLowerCase()), seekEvent(player, 1);
  const choice = choiceNamed(player.lead, text);
  byId("answer").textContent = choice ? "" : `Nothing is called ${text}.`;
  if (choice) player.choose(choice);
}

/** @param {Player} player @param {number} frame As the commands count. @returns {void} */
function seekFrame(player, frame) {
  const { firstFrame } = player.heading;
  const last = firstFrame + player.lead.frameEnds.length - 1;
  byId("answer").textContent =
    frame >= firstFrame && frame <= last ? "" : `This page has frames ${firstFrame} to ${last}.`;
  player.goToFrame(Math.round(frame) - firstFrame);
}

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
      ShiftArrowUp: () => player.chooseBeside(0),
      ShiftArrowRight: () => player.chooseBeside(1),
      ShiftArrowDown: () => player.chooseBeside(2),
      ShiftArrowLeft: () => player.chooseBeside(3),
      Enter: () => void (player.cursor && player.chooseAt(player.lead, player.cursor)),
      Escape: () => player.choose(null),
      j: () => seekEvent(player, -1),
      k: () => seekEvent(player, 1),
      g: () => byId("go-to").focus(),
      "/": () => byId("find").focus(),
      f: () => void (player.heading.failure && player.goToFailure()),
    }),
  );
  addEventListener("keydown", (event) => {
    const key =
      event.key.length === 1
        ? event.key.toLowerCase()
        : `${event.shiftKey ? "Shift" : ""}${event.key}`;
    const action = actions.get(key);
    const target = event.target instanceof HTMLElement ? event.target : document.body;
    if (key === "Escape" && target.matches("input")) return player.scenes[0].canvas.focus();
    const isTheirs =
      target.matches("select, input:not([type=range])") ||
      ([" ", "Enter"].includes(key) && target.matches("a, button, summary"));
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
  /** @type {(id: string, act: (text: string) => void) => void} */
  const onEntry = (id, act) =>
    byId(id).addEventListener("keydown", ({ key }) => {
      const text = /** @type {HTMLInputElement} */ (byId(id)).value.trim();
      if (key === "Enter" && text) act(text), player.render();
    });
  onEntry("go-to", (text) => seekFrame(player, Number(text)));
  onEntry("find", (text) => seekByName(player, text));
  byId("play").addEventListener("click", () => player.togglePlay());
  byId("fit").addEventListener("click", () => (player.fit(), player.render()));
  player.scrub.addEventListener("input", () => player.goToFrame(Number(player.scrub.value)));
  byId("plot").addEventListener("click", (event) =>
    player.goToFrame(player.plots.frameAt(event.offsetX)),
  );
  for (const button of document.querySelectorAll("button")) {
    const { unit, way } = button.dataset;
    if (unit === "event") button.addEventListener("click", () => seekEvent(player, Number(way)));
    else if (unit)
      button.addEventListener("click", () => player.step(/** @type {Unit} */ (unit), Number(way)));
  }
  addEventListener("hashchange", () => player.showRule(location.hash.slice(1)));
  addEventListener("resize", () => player.render());
}
