// One floor on one canvas.

/** Below this many pixels to a cell, names and signs are left off. */
const SMALLEST_LABELLED = 13;
/** From this many, a machine lists what it holds. */
const SMALLEST_ITEMISED = 90;

class Scene {
  /** @param {Heading} heading @param {Reel} reel @param {HTMLCanvasElement} canvas */
  constructor(heading, reel, canvas) {
    this.heading = heading;
    this.reel = reel;
    this.canvas = canvas;
    /** The tiles are drawn once for each view and layout. */
    this.backdrop = element("canvas");
    this.backdropOf = "";
    /** @type {Map<string, TileLook>} */
    this.tiles = new Map();
  }

  /** @param {View} view @param {number} x @param {number} y In the canvas's pixels. @returns {Cell} */
  toCells(view, x, y) {
    return [
      view.x + (x - this.canvas.clientWidth / 2) / view.scale,
      view.y + (y - this.canvas.clientHeight / 2) / view.scale,
    ];
  }

  /** @param {View} view @param {number} x @param {number} y @returns {Cell} */
  toPixels(view, x, y) {
    return [
      (x - view.x) * view.scale + this.canvas.clientWidth / 2,
      (y - view.y) * view.scale + this.canvas.clientHeight / 2,
    ];
  }

  /** @param {CanvasRenderingContext2D} pen @param {View} view @returns {void} */
  useCells(pen, view) {
    const [x, y] = this.toPixels(view, 0, 0);
    const scale = view.scale * devicePixelRatio;
    pen.setTransform(scale, 0, 0, scale, x * devicePixelRatio, y * devicePixelRatio);
  }

  /** @param {View} view @returns {(at: Cell) => boolean} */
  inView(view) {
    const [west, north] = this.toCells(view, 0, 0);
    const [east, south] = this.toCells(view, this.canvas.clientWidth, this.canvas.clientHeight);
    return ([x, y]) => x > west - 1 && x < east && y > north - 1 && y < south;
  }

  /** @param {View} view @returns {void} */
  drawBackdrop(view) {
    const wanted = JSON.stringify([
      view,
      theme.page,
      this.reel.layoutVersion,
      this.canvas.width,
      this.canvas.height,
    ]);
    if (wanted === this.backdropOf) return;
    this.backdropOf = wanted;
    this.tiles.clear();
    this.reel.each("tile", (tile) => this.tiles.set(placeKey(tile.at, tile.level), tile));
    const pen = penOf(
      Object.assign(this.backdrop, { width: this.canvas.width, height: this.canvas.height }),
    );
    this.useCells(pen, view);
    const [west, north] = this.toCells(view, 0, 0).map(Math.floor);
    const [east, south] = this.toCells(view, this.canvas.clientWidth, this.canvas.clientHeight);
    const grid = new Path2D();
    for (let x = west; view.scale >= SMALLEST_LABELLED && x < east; ++x)
      grid.rect(x, north, 0, south - north);
    for (let y = north; view.scale >= SMALLEST_LABELLED && y < south; ++y)
      grid.rect(west, y, east - west, 0);
    strokePath(pen, grid, theme.grid, 1 / view.scale);
    const visible = this.inView(view);
    const tiles = [...this.tiles.values()].filter((tile) => visible(tile.at));
    pen.globalAlpha = 0.3;
    drawTiles(
      pen,
      tiles.filter((tile) => tile.level < 0),
    );
    pen.globalAlpha = 1;
    drawTiles(
      pen,
      tiles.filter((tile) => tile.level === 0),
    );
  }

  /** In by one side to the centre, and out by another. @param {Pick<StackLook, "at" | "level"> & Partial<Pick<StackLook, "enters" | "leaves">>} stack @param {number} offset @returns {Cell} */
  spotOf(stack, offset) {
    const tile = this.tiles.get(placeKey(stack.at, stack.level));
    const enters = stack.enters ?? tile?.enters ?? 3;
    const along = offset / MILLION - 0.5;
    if (!tile) return fromCentre(stack.at, enters, -along * (along < 0 ? 1 : 0.4));
    return along < 0
      ? fromCentre(stack.at, enters, -along)
      : fromCentre(stack.at, stack.leaves ?? tile.facing, along);
  }

  /**
   * The stacks, with those together that are within a few centimetres of the one before.
   * @param {(at: Cell) => boolean} visible @returns {{spot: Cell, stacks: StackLook[]}[]}
   */
  stacksBySpot(visible) {
    const near = Math.min(0.15, this.heading.radius / 2);
    /** @type {Map<string, {spot: Cell, stacks: StackLook[]}[]>} */
    const byTile = new Map();
    this.reel.each("stack", (stack, offset) => {
      if (!visible(stack.at)) return;
      const spot = this.spotOf(stack, offset);
      const groups = byTile.get(placeKey(stack.at, stack.level)) ?? [];
      byTile.set(placeKey(stack.at, stack.level), groups);
      const group = groups.find(
        (each) => Math.hypot(each.spot[0] - spot[0], each.spot[1] - spot[1]) < near,
      );
      if (group) group.stacks.push(stack);
      else groups.push({ spot, stacks: [stack] });
    });
    return [...byTile.values()].flat();
  }

  /** @param {CanvasRenderingContext2D} pen @param {View} view @returns {void} */
  drawCargo(pen, view) {
    const visible = this.inView(view);
    const radius = Math.max(this.heading.radius * 0.85, 0.06);
    this.reel.each("pile", (pile) => {
      pen.globalAlpha = pile.placed ? 1 : 0.4;
      for (const [x, y] of [
        [0.34, 0.62],
        [0.66, 0.62],
        [0.5, 0.38],
      ])
        drawKind(pen, pile.kind, pile.at[0] + x, pile.at[1] + y, 0.19);
    });
    for (const { spot, stacks } of this.stacksBySpot(visible))
      stacks.forEach((stack, place) => {
        pen.globalAlpha = stack.level < 0 ? 0.35 : 1;
        // Those in one place are fanned out, so that each can be seen.
        const [x, y] = spot.map((axis) => axis + (place - (stacks.length - 1) / 2) * radius * 0.6);
        if (radius * view.scale >= 2.5) return drawKind(pen, stack.kind, x, y, radius);
        pen.fillStyle = colourOf(stack.kind);
        pen.fillRect(x - radius, y - radius, 2 * radius, 2 * radius);
      });
    pen.globalAlpha = 1;
    this.reel.each("bot", (bot, progress) => {
      const [x, y] = bot.at.map(
        (start, axis) => start + 0.5 + ((bot.next[axis] - start) * progress) / MILLION,
      );
      const body = new Path2D();
      for (const [dx, dy] of [
        [-1, -1],
        [1, -1],
        [-1, 1],
        [1, 1],
      ])
        body.roundRect(x + dx * 0.25 - 0.11, y + dy * 0.25 - 0.11, 0.22, 0.22, 0.11);
      body.roundRect(x - 0.26, y - 0.26, 0.52, 0.52, 0.16);
      pen.fillStyle = theme.ink;
      pen.fill(body);
      if (bot.cargo !== null) drawKind(pen, bot.cargo, x, y, 0.22);
    });
  }

  /** In pixels, so that text stays one size. @param {CanvasRenderingContext2D} pen @param {View} view @returns {void} */
  drawLabels(pen, view) {
    if (view.scale < SMALLEST_LABELLED) return;
    const visible = this.inView(view);
    Object.assign(pen, {
      textAlign: "center",
      textBaseline: "middle",
      lineWidth: 3,
      lineJoin: "round",
      strokeStyle: theme.paper,
    });
    /** @type {(text: string, x: number, y: number, size: number, colour: string) => void} */
    const write = (text, x, y, size, colour) => {
      pen.font = `600 ${size}px system-ui, sans-serif`;
      pen.fillStyle = colour;
      if (colour === theme.ink) pen.strokeText(text, x, y);
      pen.fillText(text, x, y);
    };
    /** The cells just below a machine or a tile, where a name would seem to be that one's. @type {Set<string>} */
    const crowded = new Set();
    this.reel.each("tile", ({ at }) => crowded.add(`${at[0]},${at[1] + 1}`));
    this.reel.each("machine", ({ at, size }) => {
      for (let x = at[0]; x < at[0] + size[0]; x++) crowded.add(`${x},${at[1] + size[1]}`);
    });
    this.reel.each("machine", (machine) => {
      if (!visible(machine.at) || machine.splits) return;
      const under = crowded.has(`${machine.at[0] + (machine.size[0] >> 1)},${machine.at[1]}`);
      const held = Object.entries(this.reel.stateOf(machine)?.held ?? {});
      const [x, top] = this.toPixels(view, machine.at[0] + machine.size[0] / 2, machine.at[1]);
      const status = this.reel.stateOf(machine)?.status ?? "idle";
      const [sign, line] = [STATUS_SIGNS[status], theme[status]];
      const middle = top + machine.size[1] * view.scale * 0.47;
      if (view.scale >= SMALLEST_ITEMISED && held.length) {
        const lines = held
          .slice(0, 3)
          .map(([kind, amount]) => `${Number(amount.toFixed(2))} ${kind}`.slice(0, 14));
        [sign, ...lines].forEach((text, place) =>
          write(text, x, middle + 15 * (place - lines.length / 2), 12, line),
        );
      } else {
        write(sign, x, middle, Math.min(view.scale * 0.36 * Math.min(...machine.size), 26), line);
      }
      write(
        machine.name.length > 18 ? `${machine.name.slice(0, 17)}…` : machine.name,
        x,
        under ? top + 8 : top - 10,
        view.scale < 30 ? 10 : 12,
        theme.ink,
      );
    });
    this.reel.each("pile", (pile) =>
      write(
        `${pile.count}`,
        ...this.toPixels(view, pile.at[0] + 0.86, pile.at[1] + 0.2),
        11,
        theme.ink,
      ),
    );
  }

  /** @param {CanvasRenderingContext2D} pen @param {Look} look @param {string} colour @param {number[]} dashes @returns {void} */
  outline(pen, look, colour, dashes) {
    if (!isChoosable(look)) return;
    const [width, height] = look.is === "machine" ? look.size : [1, 1];
    const box = new Path2D();
    box.roundRect(look.at[0] - 0.07, look.at[1] - 0.07, width + 0.14, height + 0.14, 0.18);
    strokePath(pen, box, colour, 0.06, dashes);
  }

  /** @param {View} view @param {Overlay} overlay @returns {void} */
  draw(view, { chosen, marked, waits }) {
    const pen = freshPen(this.canvas);
    if (this.canvas.width === 0 || this.canvas.height === 0) return;
    this.drawBackdrop(view);
    pen.drawImage(this.backdrop, 0, 0, this.canvas.clientWidth, this.canvas.clientHeight);
    this.useCells(pen, view);
    if (chosen?.is === "tile" && chosen.network !== undefined) {
      const network = new Path2D();
      for (const tile of this.tiles.values())
        if (tile.network === chosen.network) traceArms(network, tile);
      strokePath(pen, network, `${theme.link}33`, 0.95);
    }
    this.reel.each("machine", (machine) =>
      drawMachine(pen, machine, this.reel.stateOf(machine), this.reel.valueOf[machine.state]),
    );
    drawStopLines(pen, this);
    this.drawCargo(pen, view);
    drawWaits(pen, this, waits);
    const { rule, subject, object } = this.reel.steps[this.reel.position - 1];
    for (const look of rule < 0 ? [] : [this.reel.look(subject), this.reel.look(object)])
      if (look) this.outline(pen, look, theme.ink, [0.08, 0.08]);
    if (chosen) this.outline(pen, chosen, theme.link, []);

    pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    this.drawLabels(pen, view);
    for (const { spot, stacks } of this.stacksBySpot(this.inView(view)))
      if (stacks.length > 1)
        drawBadge(
          pen,
          this.toPixels(view, spot[0] + 0.3, spot[1] - 0.35),
          `×${stacks.length}`,
          theme.bad,
        );
    drawWaitNumbers(pen, this, view, waits);
    for (const choice of marked) {
      const box = boxOf(this.reel, choice);
      if (!box) continue;
      const [x, y] = this.toPixels(view, box[0] - 0.02, box[1] - 0.02);
      const [width, height] = [box[2], box[3]].map((side) => (side + 0.04) * view.scale);
      const outline = new Path2D();
      outline.roundRect(x, y, width, height, 8);
      strokePath(pen, outline, theme.bad, 3, [7, 4]);
      drawBadge(
        pen,
        [x + width, y + height],
        this.heading.labels.length > 1 ? "≠" : "!",
        theme.bad,
      );
    }
  }
}
