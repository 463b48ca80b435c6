// The page itself: playing, stepping, panning and choosing.

/** While it plays, the panels are written this often, in milliseconds. */
const PANEL_PERIOD = 200;

/** @param {string} id @returns {HTMLElement} */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

class Player {
  /** @param {Heading} heading @param {Reel[]} reels */
  constructor(heading, reels) {
    this.heading = heading;
    this.reels = reels;
    this.lead = reels[0];
    this.scenes = reels.map((reel, side) => {
      const canvas = element("canvas");
      canvas.setAttribute("role", "img");
      canvas.setAttribute("aria-label", `The floor. ${heading.labels[side]}`);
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
    /** @type {Cell[]} */
    this.differing = [];
    /** While it plays: the recording's time, and the page's when that was so. @type {{seconds: number, at: number} | null} */
    this.playing = null;
    this.panelsWritten = 0;
  }

  /** Shows all that the recording ever has on the grid. @returns {void} */
  fit() {
    let [west, north, east, south] = [Infinity, Infinity, -Infinity, -Infinity];
    for (const look of this.reels.flatMap((reel) => reel.looks)) {
      if (!look || !("at" in look) || /** @type {Look} */ (look).is === "state") continue;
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
    this.differing = !other && isAtEnd && this.heading.marked ? [this.heading.marked] : [];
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
    // Within a frame the two are at different points, so only their ends are compared.
    if (isAtEnd || this.lead.position === this.lead.frameEnds[frame])
      this.differing = differingCells(this.heading, this.reels);
    if (isAtEnd && this.differing.length === 0 && this.heading.marked)
      this.differing = [this.heading.marked];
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
    for (const scene of this.scenes)
      scene.draw(this.view, lookChosen(scene.reel, this.choice), this.differing);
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
    byId("inspector").replaceChildren(...inspectorOf(this.heading, this.reels, this.choice));
    if (this.choice && "name" in this.choice)
      this.plots.describe(byId("inspector"), this.choice.name, frame);
    this.listEvents();
  }

  /** @returns {void} */
  listEvents() {
    const panel = byId("events");
    if (this.playing)
      return panel.replaceChildren(element("p", "soft", "Pause to list a frame's events."));
    panel.replaceChildren(
      ...this.reels.flatMap((reel, side) => {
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

  /** @param {Reel} reel @param {Cell} point @returns {void} */
  chooseAt(reel, point) {
    const at = /** @type {Cell} */ (point.map(Math.floor));
    this.choice = { at };
    reel.each("bot", (bot) => `${bot.at}` === `${at}` && (this.choice = { name: bot.name }));
    reel.each("machine", ({ name, at: corner, size }) => {
      if (at.every((value, axis) => value >= corner[axis] && value < corner[axis] + size[axis]))
        this.choice = { name };
    });
  }

  /** @param {number} way @returns {void} */
  chooseNext(way) {
    /** @type {MachineLook[]} */
    const machines = [];
    this.lead.each("machine", (machine) => machines.push(machine));
    const place = machines.findIndex((machine) => machine === lookChosen(this.lead, this.choice));
    const next = machines.at(place < 0 ? Math.min(way, 0) : (place + way) % machines.length);
    if (!next) return;
    this.choice = { name: next.name };
    if (!this.scenes[0].inView(this.view)(next.at)) [this.view.x, this.view.y] = next.at;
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
