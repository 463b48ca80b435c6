// Throughput over time: of each kind, and of one machine.

/** A rate is taken over this long. */
const RATE_SECONDS = 20;
const MOST_PLOTS = 8;

class Plots {
  /** @param {Heading} heading @param {Reel} reel @param {HTMLCanvasElement} canvas */
  constructor(heading, reel, canvas) {
    this.heading = heading;
    this.canvas = canvas;
    const frames = reel.frameEnds.length;
    this.seconds = new Float64Array(frames);
    /** What has been supplied and made of each kind, by frame. @type {Map<number, Float64Array>} */
    const gained = new Map();
    /** @type {Map<string, Status[]>} */
    this.statuses = new Map();
    /** How many runs each machine has ended, by frame. @type {Map<string, Float64Array>} */
    this.runs = new Map();
    /** @type {<Key>(series: Map<Key, Float64Array>, key: Key) => Float64Array} */
    const seriesOf = (series, key) =>
      series.get(key) ??
      /** @type {Float64Array} */ (series.set(key, new Float64Array(frames)).get(key));
    const endsRun = heading.rules.map(({ id }) => id === "run/end" || id === "run/consume");
    reel.survey((frame) => {
      reel.each("clock", (_, time) => (this.seconds[frame] = time / MILLION));
      reel.each(
        "total",
        ({ kind, total }, amount) =>
          total !== "consumed" && (seriesOf(gained, kind)[frame] += amount / MILLION),
      );
      for (const runs of this.runs.values()) runs[frame] = runs[frame - 1] ?? 0;
      for (const step of reel.steps.slice(reel.frameEnds[frame - 1] ?? 0, reel.frameEnds[frame]))
        if (endsRun[step.rule]) ++seriesOf(this.runs, nameOf(reel.look(step.subject)))[frame];
      reel.each("machine", (machine) => {
        if (!this.statuses.has(machine.name)) this.statuses.set(machine.name, []);
        /** @type {Status[]} */ (this.statuses.get(machine.name))[frame] =
          reel.stateOf(machine)?.status ?? "idle";
      });
    });
    this.rates = [...gained]
      .sort((a, b) => a[0] - b[0])
      .slice(-MOST_PLOTS)
      .map(([kind, totals]) => ({ kind, rate: this.rateOf(totals) }));
  }

  /** Each value's stretch of frames: centred on it, or as nearly as the recording allows. @param {number} frame @returns {[number, number]} */
  stretchAround(frame) {
    const last = this.seconds.length - 1;
    const frames = Math.min(
      last,
      Math.ceil((last * RATE_SECONDS) / (this.seconds[last] - this.seconds[0])),
    );
    const from = Math.max(0, Math.min(frame - (frames >> 1), last - frames));
    return [from, from + frames];
  }

  /** By the minute. @param {Float64Array} totals @returns {Float64Array} */
  rateOf(totals) {
    return totals.map((_, frame) => {
      const [from, to] = this.stretchAround(frame);
      return (60 * (totals[to] - totals[from])) / (this.seconds[to] - this.seconds[from]) || 0;
    });
  }

  /**
   * @param {CanvasRenderingContext2D} pen @param {Float64Array} rate @param {string} colour
   * @param {[number, number, number, number]} box @param {number} frame @returns {number} The highest.
   */
  drawRate(pen, rate, colour, [x, y, width, height], frame) {
    const highest = rate.reduce((a, b) => Math.max(a, b), 0);
    const across = (/** @type {number} */ at) => x + (width * at) / Math.max(rate.length - 1, 1);
    const line = new Path2D();
    for (let at = 0; at < rate.length; at += Math.ceil(rate.length / width))
      line.lineTo(across(at), y + height * (1 - rate[at] / (highest || 1)));
    const area = new Path2D(line);
    area.lineTo(x + width, y + height);
    area.lineTo(x, y + height);
    pen.fillStyle = `${colour}30`;
    pen.fill(area);
    strokePath(pen, line, colour, 1.5);
    pen.fillStyle = INK;
    pen.fillRect(x, y + height, width, 0.5);
    pen.fillRect(across(frame) - 0.5, y - 2, 1, height + 4);
    return highest;
  }

  /** A small plot for each kind, since their rates differ so widely. @param {number} frame @returns {void} */
  draw(frame) {
    const pen = freshPen(this.canvas);
    const width = (this.canvas.clientWidth - 16) / Math.max(this.rates.length, 1);
    /** @type {(text: string, x: number, y: number, colour: string) => void} */
    const write = (text, x, y, colour) => {
      Object.assign(pen, { font: "12px system-ui, sans-serif", fillStyle: colour }).fillText(
        text,
        x,
        y,
        colour === INK ? width - 34 : undefined,
      );
    };
    write(
      this.rates.length
        ? `Supplied or made a minute, averaged over up to ${RATE_SECONDS} s`
        : "Nothing is supplied or made.",
      16,
      18,
      SOFT,
    );
    this.rates.forEach(({ kind, rate }, place) => {
      const x = 16 + place * width;
      drawKind(pen, kind, x + 6, 36, 6);
      const highest = this.drawRate(
        pen,
        rate,
        colourOf(kind),
        [x, 52, width - 16, this.canvas.clientHeight - 64],
        frame,
      );
      write(
        `${this.heading.kinds[kind].name} ${Math.round(rate[frame])} (peak ${Math.round(highest)})`,
        x + 16,
        40,
        INK,
      );
    });
  }

  /** The frame that a click on a plot points at. @param {number} x @returns {number} */
  frameAt(x) {
    const width = (this.canvas.clientWidth - 16) / Math.max(this.rates.length, 1);
    return Math.round(
      Math.min(1, Math.max(0, (x - 16) % width) / (width - 16)) * (this.seconds.length - 1),
    );
  }

  /** Adds its share of frames in each status, and its rate. @param {HTMLElement} panel @param {string} name @param {number} frame @returns {void} */
  describe(panel, name, frame) {
    const statuses = (this.statuses.get(name) ?? []).filter((status) => status);
    if (statuses.every((status) => status === "idle")) return;
    const shares = Object.keys(STATUS_MARKS).map((status) => [
      status,
      statuses.filter((each) => each === status).length / statuses.length,
    ]);
    const rate = this.rateOf(this.runs.get(name) ?? new Float64Array(this.seconds.length));
    const strip = element("canvas", "strip");
    const text = shares
      .filter(([, share]) => share)
      .map(([status, share]) => `${Math.round(100 * Number(share))}% ${status}`);
    panel.append(
      strip,
      element(
        "p",
        "soft",
        `${Math.round(rate[frame])} runs a minute. In this recording: ${text.join(", ")}.`,
      ),
    );
    this.drawRate(
      freshPen(strip),
      rate,
      STATUS_MARKS.running.line,
      [0, 4, strip.clientWidth, 36],
      frame,
    );
  }
}
