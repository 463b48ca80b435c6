// Throughput over time: of each kind, and of one machine.

/** A rate is taken over at most this long, up to its frame. */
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
          (total === "supplied" || total === "made") &&
          (seriesOf(gained, kind)[frame] += amount / MILLION),
      );
      for (const runs of this.runs.values()) runs[frame] = runs[frame - 1] ?? 0;
      for (const step of reel.steps.slice(reel.frameEnds[frame - 1] ?? 0, reel.frameEnds[frame]))
        if (endsRun[step.rule]) ++seriesOf(this.runs, nameOf(reel.look(step.subject)))[frame];
    });
    this.rates = [...gained]
      .sort((a, b) => a[0] - b[0])
      .slice(-MOST_PLOTS)
      .map(([kind, totals]) => ({ kind, rate: this.rateOf(totals) }));
  }

  /**
   * By the minute, from the gains up to each frame. It is zero before the second gain, and in a
   * pause: a wait for the next gain that is far longer than those before it.
   * @param {Float64Array} totals @returns {Float64Array}
   */
  rateOf(totals) {
    const { seconds } = this;
    const gains = [...totals.keys()].filter((frame) => totals[frame] > totals[frame - 1]);
    const rate = new Float64Array(totals.length);
    let [first, longestWait] = [0, 0];
    gains.forEach((frame, nth) => {
      while (first < nth - 1 && seconds[frame] - seconds[gains[first]] > RATE_SECONDS) ++first;
      const next = gains[nth + 1] ?? totals.length;
      const wait = seconds[Math.min(next, totals.length - 1)] - seconds[frame];
      const pauses = nth > first && wait > Math.max(next < totals.length ? 2 : 0, 3 * longestWait);
      const time = seconds[frame] - seconds[gains[first]];
      if (time > 0)
        rate.fill(
          (60 * (totals[frame] - totals[gains[first]])) / time,
          frame,
          pauses ? frame + 1 : next,
        );
      [first, longestWait] = pauses ? [nth + 1, 0] : [first, Math.max(longestWait, wait)];
    });
    return rate;
  }

  /**
   * @param {CanvasRenderingContext2D} pen @param {Float64Array} rate @param {string} colour
   * @param {[number, number, number, number]} box @param {number} frame @returns {number} The highest.
   */
  drawRate(pen, rate, colour, [x, y, width, height], frame) {
    const highest = rate.reduce((a, b) => Math.max(a, b), 0);
    const across = (/** @type {number} */ at) => x + (width * at) / Math.max(rate.length - 1, 1);
    const line = new Path2D();
    for (let at = 0; at < rate.length; at += Math.ceil(rate.length / Math.max(width, 1)))
      line.lineTo(across(at), y + height * (1 - rate[at] / (highest || 1)));
    const area = new Path2D(line);
    area.lineTo(x + width, y + height);
    area.lineTo(x, y + height);
    pen.fillStyle = `${colour}30`;
    pen.fill(area);
    strokePath(pen, line, colour, 1.5);
    pen.fillStyle = theme.ink;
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
        colour === theme.ink ? width - 34 : undefined,
      );
    };
    write(`Supplied or made a minute, over the last ${RATE_SECONDS} s or less`, 16, 18, theme.soft);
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
        theme.ink,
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

  /** Adds its rate, and its row of the command's table. @param {HTMLElement} panel @param {string} name @param {number} frame @returns {void} */
  describe(panel, name, frame) {
    const use = new Map(this.heading.uses).get(name);
    const runs = this.runs.get(name);
    if (runs) {
      const rate = this.rateOf(runs);
      const strip = element("canvas", "strip");
      panel.append(strip, element("p", "soft", `Now: ${Math.round(rate[frame])} runs a minute.`));
      this.drawRate(freshPen(strip), rate, theme.running, [0, 4, strip.clientWidth, 36], frame);
    }
    if (use) panel.append(element("p", "soft", use));
  }
}
