// The page itself: playing, stepping, panning and choosing.

/** While it plays, the panels are written this often, in milliseconds. */
const PANEL_PERIOD = 200;

class Player {
  /** @param {Heading} heading @param {Reel[]} reels */
  constructor(heading, reels) {
    this.heading = heading;
    this.reels = reels;
    this.lead = reels[0];
    this.scenes = reels.map((reel, side) => {
      const canvas = element("canvas");
      canvas.tabIndex = 0;
      canvas.setAttribute("role", "application");
      canvas.setAttribute(
        "aria-label",
        `The floor. ${heading.labels[side]} N chooses the next thing, and Shift with an arrow the next cell.`,
      );
      byId("floors").append(
        element("figure", "", canvas, element("figcaption", "", heading.labels[side])),
      );
      return new Scene(heading, reel, canvas);
    });
    this.plots = new Plots(heading, this.lead, /** @type {HTMLCanvasElement} */ (byId("plot")));
    this.scrub = /** @type {HTMLInputElement} */ (byId("scrub"));
    this.scrub.max = `${this.lead.frameEnds.length - 1}`;
    /** @type {View} */
    this.view = { x: 0, y: 0, scale: 1 };
    /** @type {Choice | null} */
    this.choice = null;
    /** The cell that Shift and an arrow move from. @type {Cell | null} */
    this.cursor = null;
    /** The rule whose events are looked for, in place of the chosen thing's. */
    this.soughtRule = -1;
    this.failsAt = heading.failure ? failurePosition(heading, this.lead) : Infinity;
    /** What is at fault there, or differs. @type {Choice[]} */
    this.marked = [];
    /** While it plays: the recording's time, and the page's when that was so. @type {{seconds: number, at: number} | null} */
    this.playing = null;
    this.panelsWritten = 0;
  }

  /** Shows all that the recording ever has on the grid. @returns {void} */
  fit() {
    let [west, north, east, south] = [Infinity, Infinity, -Infinity, -Infinity];
    for (const look of this.reels.flatMap((reel) => reel.looks)) {
      if (!isChoosable(look) && look?.is !== "stack") continue;
      const [width, height] = look.is === "machine" ? look.size : [1, 1];
      [west, north] = [Math.min(west, look.at[0]), Math.min(north, look.at[1])];
      [east, south] = [Math.max(east, look.at[0] + width), Math.max(south, look.at[1] + height)];
    }
    if (west > east) [west, north, east, south] = [0, 0, 1, 1];
    const { clientWidth, clientHeight } = this.scenes[0].canvas;
    const scale = Math.min(
      clientWidth / (east - west + 2),
      clientHeight / (south - north + 2),
      120,
    );
    this.view = { x: (west + east) / 2, y: (north + south) / 2, scale };
  }

  /**
   * The other floor is taken as many of these units into the same frame.
   * @param {number} position @param {Unit} unit @returns {void}
   */
  seek(position, unit = "rule") {
    this.lead.seek(position);
    const frame = this.lead.frame();
    const other = this.reels[1];
    const isAtEnd = this.lead.position === this.lead.steps.length;
    if (!other) return;
    let theirs = other.frameEnds[frame] ?? other.steps.length;
    const beforeNextEnd = (other.frameEnds[frame + 1] ?? other.steps.length + 1) - 1;
    for (
      let ours = this.lead.frameEnds[frame];
      ours < this.lead.position;
      ours = this.lead.beyond(ours, unit, 1)
    )
      theirs = Math.min(other.beyond(theirs, unit, 1), beforeNextEnd);
    other.seek(isAtEnd ? other.steps.length : theirs);
  }

  /** Two floors agree up to their failure, and within a frame they are at different points. @returns {boolean} */
  isAtFailure() {
    return this.lead.position >= this.failsAt;
  }

  /** Chooses what is at fault, or else the first thing that differs. @returns {void} */
  goToFailure() {
    const { heading, reels, lead } = this;
    this.playing = null;
    this.seek(this.failsAt);
    let subject = heading.failure?.subject ?? { is: "floor" };
    if (subject.is === "tile" && !lookChosen(lead, subject))
      subject = choicesAt(lead, subject.at)[0] ?? subject;
    const differing = reels.length > 1 ? differingChoices(heading, reels) : [];
    const key = keyOfChoice(subject);
    const placed = differing.filter((choice) => choice.is !== "floor");
    const isTheSubject = (/** @type {Choice} */ choice) => keyOfChoice(choice) === key;
    const first = placed.find(isTheSubject) ?? differing[0] ?? subject;
    this.marked =
      placed.length && !heading.hasTolerance ? placed : [heading.hasTolerance ? subject : first];
    this.choose(heading.hasTolerance ? subject : first);
  }

  /** Of the recording. @param {number} frame @returns {void} */
  goToFrame(frame) {
    this.goTo(this.lead.frameEnds[Math.max(frame, 0)] ?? Infinity);
  }

  /** Of the rule that was looked for, or else of what is chosen. @param {number} way @returns {boolean} Whether there is one. */
  goToNextEvent(way) {
    const { lead, soughtRule, choice } = this;
    const look = lookChosen(lead, choice);
    const isChosen = (/** @type {Look | null} */ named) =>
      isChoosable(named) &&
      !!choice &&
      (keyOfChoice(choiceOf(named)) === keyOfChoice(choice) ||
        // An event on a run names only one of its tiles.
        (named.is === "tile" &&
          look?.is === "tile" &&
          look.lane !== undefined &&
          named.carrier === look.carrier &&
          named.lane === look.lane));
    const found = lead.excursion(() => {
      for (
        let position = lead.position + way;
        position > 1 && position <= lead.steps.length;
        position += way
      ) {
        const { rule } = lead.steps[position - 1];
        if (
          rule >= 0 &&
          (soughtRule >= 0 ? rule === soughtRule : !choice || lead.namedAt(position).some(isChosen))
        )
          return position;
      }
      return 0;
    });
    if (found) this.goTo(found);
    return found > 0;
  }

  /** Stops there. @param {number} position @param {Unit} unit @returns {void} */
  goTo(position, unit = "rule") {
    this.playing = null;
    this.seek(position, unit);
    const { rule } = this.lead.steps[this.lead.position - 1];
    if (rule >= 0) this.showRule(this.heading.rules[rule].id);
    this.render();
  }

  /** @param {Unit} unit @param {number} way @returns {void} */
  step(unit, way) {
    this.goTo(this.lead.beyond(this.lead.position, unit, way), unit);
  }

  /** @param {string} id @returns {void} */
  showRule(id) {
    byId("rule").replaceChildren(...ruleOf(this.heading, id));
  }

  /** A lane's recording has no clock. @param {number} frame @returns {number} */
  secondsAt(frame) {
    const { seconds } = this.plots;
    return seconds[seconds.length - 1] > 0 ? seconds[frame] : frame / this.heading.ticks;
  }

  /** @returns {void} */
  togglePlay() {
    if (this.playing) return this.goTo(this.lead.position);
    if (this.lead.position === this.lead.steps.length) this.seek(1);
    const playing = (this.playing = {
      seconds: this.secondsAt(this.lead.frame()),
      at: performance.now(),
    });
    const tick = () => {
      if (this.playing !== playing) return;
      const now = performance.now();
      playing.seconds +=
        ((now - playing.at) / 1000) *
        Number(/** @type {HTMLSelectElement} */ (byId("speed")).value);
      playing.at = now;
      let frame = this.lead.frame();
      while (frame + 1 < this.lead.frameEnds.length && this.secondsAt(frame + 1) <= playing.seconds)
        ++frame;
      if (frame + 1 === this.lead.frameEnds.length) return this.goTo(this.lead.steps.length);
      if (frame > this.lead.frame()) this.seek(this.lead.frameEnds[frame]), this.render();
      requestAnimationFrame(tick);
    };
    this.render();
    requestAnimationFrame(tick);
  }

  /** @returns {void} */
  render() {
    const frame = this.lead.frame();
    const choose = (/** @type {Choice} */ choice) => (this.choose(choice), this.render());
    const why =
      this.playing || this.reels.length > 1
        ? { nodes: [], chain: [] }
        : whyOf(this.heading, this.lead, lookChosen(this.lead, this.choice), choose);
    const marked = this.isAtFailure() ? this.marked : [];
    for (const scene of this.scenes)
      scene.draw(this.view, {
        chosen: lookChosen(scene.reel, this.choice),
        marked,
        waits: why.chain,
      });
    this.scrub.value = `${frame}`;
    const isWithin = this.lead.position > this.lead.frameEnds[frame];
    const stage = isWithin
      ? this.heading.stages[this.lead.steps[this.lead.position - 1].stage]
      : `${this.secondsAt(frame).toFixed(2)} s`;
    byId("when").textContent = `frame ${this.heading.firstFrame + frame} · ${stage}`;
    byId("play").textContent = this.playing ? "Pause" : "Play";
    if (this.playing && performance.now() - this.panelsWritten < PANEL_PERIOD) return;
    this.panelsWritten = performance.now();
    this.plots.draw(frame);
    rewrite(
      byId("inspector"),
      inspectorOf(this.heading, this.reels, this.choice, this.isAtFailure()),
    );
    if (this.choice?.is === "machine")
      this.plots.describe(byId("inspector"), this.choice.name, frame);
    rewrite(byId("why"), why.nodes);
    this.listEvents();
  }

  /** @returns {void} */
  listEvents() {
    const panel = byId("events");
    if (this.playing)
      return rewrite(panel, [element("p", "soft", "Pause to list a frame's events.")]);
    rewrite(
      panel,
      this.reels.flatMap((reel, side) => {
        const list = eventsOf(this.heading, reel, (position) => side === 0 && this.goTo(position));
        return list.childElementCount
          ? [
              element(
                "h2",
                "",
                `Events${this.heading.labels[side] && `: ${this.heading.labels[side]}`}`,
              ),
              list,
            ]
          : [];
      }),
    );
    const current = panel.querySelector("[aria-current]");
    if (current instanceof HTMLElement)
      panel.scrollTop = current.offsetTop - panel.clientHeight / 2;
  }

  /** Brings it into view. @param {Choice | null} choice @returns {void} */
  choose(choice) {
    this.choice = choice;
    this.soughtRule = -1;
    const box = choice && this.reels.map((reel) => boxOf(reel, choice)).find((each) => each);
    this.cursor = box ? [box[0], box[1]] : null;
    if (this.cursor && !this.scenes[0].inView(this.view)(this.cursor))
      [this.view.x, this.view.y] = this.cursor;
  }

  /** Each time, the next of the things on that cell. @param {Reel} reel @param {Cell} point @returns {void} */
  chooseAt(reel, point) {
    const at = /** @type {Cell} */ (point.map(Math.floor));
    const choices = choicesAt(reel, at);
    this.choose(
      choices[(this.placeAmong(choices) + 1) % choices.length] ?? { is: "tile", at, level: 0 },
    );
    this.cursor = at;
  }

  /** @param {number} side @returns {void} */
  chooseBeside(side) {
    const from = this.cursor ?? [this.view.x, this.view.y];
    this.choice = null;
    this.chooseAt(this.lead, [from[0] + WAYS[side][0], from[1] + WAYS[side][1]]);
  }

  /** @param {number} way @returns {void} */
  chooseNext(way) {
    const choices = choicesInTurn(this.lead);
    const place = this.placeAmong(choices);
    this.choose(choices.at(place < 0 ? Math.min(way, 0) : (place + way) % choices.length) ?? null);
  }

  /** @param {Choice[]} choices @returns {number} -1 if what is chosen is none of them. */
  placeAmong(choices) {
    return choices.map(keyOfChoice).indexOf(this.choice ? keyOfChoice(this.choice) : "");
  }

  /** @param {number} factor @param {Cell} fixed The point that stays where it is. @returns {void} */
  zoom(factor, fixed = [this.view.x, this.view.y]) {
    const { x, y, scale } = this.view;
    const kept = scale / Math.min(Math.max(scale * factor, 1e-4), 300);
    this.view = {
      x: fixed[0] + (x - fixed[0]) * kept,
      y: fixed[1] + (y - fixed[1]) * kept,
      scale: scale / kept,
    };
  }

  /** In pixels. @param {number} x @param {number} y @returns {void} */
  pan(x, y) {
    this.view.x += x / this.view.scale;
    this.view.y += y / this.view.scale;
  }
}
