// A recording, and a place in it. It applies recorded changes, and knows no rule.

const MILLION = 1e6;

class Bytes {
  /** @param {Uint8Array} bytes */
  constructor(bytes) {
    this.bytes = bytes;
    this.at = 0;
  }

  /** Seven bits a byte. A number may be too large for the bit operators. @returns {number} */
  number() {
    let value = 0;
    for (let weight = 1; ; weight *= 128) {
      const byte = this.bytes[this.at++];
      value += (byte & 127) * weight;
      if (!(byte >= 128)) return value;
    }
  }

  /** @returns {Uint8Array} */
  part() {
    const size = this.number();
    return this.bytes.subarray(this.at, (this.at += size));
  }

  /** @returns {unknown} */
  json() {
    return JSON.parse(new TextDecoder().decode(this.part()));
  }
}

/** @param {number} folded The sign is in the lowest bit. @returns {number} */
const unfold = (folded) => (folded % 2 ? -(folded + 1) / 2 : folded / 2);

class Reel {
  /** @param {Heading} heading @param {(Look | null)[]} looks @param {Uint8Array} stream */
  constructor(heading, looks, stream) {
    this.looks = looks;
    this.editStage = heading.stages.indexOf("edit");
    this.endStage = heading.stages.indexOf("end");
    /** @type {Step[]} */
    this.steps = [];
    /** How many changes come before each position. A position is a number of steps taken. */
    this.changesBefore = [0];
    /** The position at the start, and after each frame. */
    this.frameEnds = [1];
    // Each change is kept as a difference, so that it can be undone. It takes at least two bytes.
    this.changed = new Uint32Array(stream.length >> 1);
    this.lookShift = new Int32Array(stream.length >> 1);
    this.valueShift = new Float64Array(stream.length >> 1);
    const things = this.decode(new Bytes(stream));
    this.lookOf = new Int32Array(things);
    this.valueOf = new Float64Array(things);
    this.position = 0;
    /** It changes whenever anything that is built does. */
    this.layoutVersion = 0;
    this.isBuilt = looks.map((look) => look?.is === "tile" || look?.is === "machine");
  }

  /** @param {Bytes} input @returns {number} How many things there are. */
  decode(input) {
    /** @type {number[]} */
    const current = [];
    let count = 0;
    let id = 0;
    while (input.at < input.bytes.length) {
      const stage = input.number();
      const [rule, subject, object, kind] = [0, 0, 0, 0].map(() => input.number() - 1);
      const amount = kind < 0 ? 0 : unfold(input.number()) / MILLION;
      this.steps.push({ stage, rule, subject, object, kind, amount });
      for (let left = input.number(); left > 0; --left, ++count) {
        const head = input.number();
        this.changed[count] = id += unfold(Math.floor(head / 2));
        const before = current[id] ?? 0;
        current[id] = head % 2 ? input.number() : before;
        this.lookShift[count] = current[id] - before;
        this.valueShift[count] = unfold(input.number());
      }
      this.changesBefore.push(count);
      if (stage === this.endStage) this.frameEnds.push(this.steps.length);
    }
    return current.length;
  }

  /** @param {number} position @returns {void} */
  seek(position) {
    const from = this.changesBefore[this.position];
    this.position = Math.max(1, Math.min(position, this.steps.length));
    const to = this.changesBefore[this.position];
    const sign = to > from ? 1 : -1;
    for (let change = Math.min(from, to); change < Math.max(from, to); ++change) {
      const at = sign > 0 ? change : from + to - 1 - change;
      const id = this.changed[at];
      this.valueOf[id] += sign * this.valueShift[at];
      if (this.lookShift[at] === 0) continue;
      const before = this.lookOf[id];
      this.lookOf[id] += sign * this.lookShift[at];
      if (this.isBuilt[before] || this.isBuilt[this.lookOf[id]]) ++this.layoutVersion;
    }
  }

  /** How many of its frames have ended. @returns {number} */
  frame() {
    let [low, high] = [0, this.frameEnds.length - 1];
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      [low, high] = this.frameEnds[middle] <= this.position ? [middle, high] : [low, middle - 1];
    }
    return low;
  }

  /**
   * The next position at which one of these has just ended.
   * @param {number} position @param {Unit} unit @param {number} way 1 or -1. @returns {number}
   */
  beyond(position, unit, way) {
    for (position += way; position > 1 && position < this.steps.length; position += way) {
      const last = this.steps[position - 1];
      if (last.stage === this.endStage) break;
      if (unit === "rule" && last.rule >= 0) break;
      if (unit === "processor" && last.stage !== this.steps[position].stage) break;
    }
    return Math.max(1, Math.min(position, this.steps.length));
  }

  /** @param {number} id @returns {Look | null} */
  look(id) {
    return this.looks[this.lookOf[id] ?? 0];
  }

  /**
   * @template {Look["is"]} Sort
   * @param {Sort} sort
   * @param {(look: Extract<Look, {is: Sort}>, value: number, id: number) => void} visit
   * @returns {void}
   */
  each(sort, visit) {
    for (let id = 0; id < this.lookOf.length; ++id) {
      const look = this.looks[this.lookOf[id]];
      if (look?.is === sort)
        visit(/** @type {Extract<Look, {is: Sort}>} */ (look), this.valueOf[id], id);
    }
  }

  /** @param {MachineLook} machine @returns {StateLook | null} Null if an engine reports none. */
  stateOf(machine) {
    const look = this.look(machine.state);
    return look?.is === "state" ? look : null;
  }

  /**
   * Comes back to where it is, whatever `wander` seeks.
   * @template Result @param {() => Result} wander @returns {Result}
   */
  excursion(wander) {
    const { position, layoutVersion } = this;
    const result = wander();
    this.seek(position);
    this.layoutVersion = layoutVersion;
    return result;
  }

  /**
   * The two things that a step names, as they stood then: one may be gone a moment later. It seeks.
   * @param {number} position Just after the step. @returns {(Look | null)[]}
   */
  namedAt(position) {
    const { subject, object, stage } = this.steps[position - 1];
    if (stage === this.editStage && subject < 0)
      return [this.removedAt(position), this.look(object)];
    const before = (this.seek(position - 1), [this.look(subject), this.look(object)]);
    this.seek(position);
    return [this.look(subject) ?? before[0], this.look(object) ?? before[1]];
  }

  /** What an edit took away, which its step could no longer name. It seeks. @param {number} position @returns {Look | null} */
  removedAt(position) {
    const ids = [
      ...this.changed.subarray(this.changesBefore[position - 1], this.changesBefore[position]),
    ];
    const before = (this.seek(position - 1), ids.map((id) => this.look(id)));
    this.seek(position);
    return before.find((look, nth) => isChoosable(look) && !this.look(ids[nth])) ?? null;
  }

  /**
   * Visits the start and each frame's end, and comes back.
   * @param {(frame: number) => void} visit @returns {void}
   */
  survey(visit) {
    this.excursion(() => this.frameEnds.forEach((end, frame) => (this.seek(end), visit(frame))));
  }
}

/** @param {string} base64 @returns {Promise<{heading: Heading, reels: Reel[]}>} */
async function loadRecording(base64) {
  const text = atob(base64);
  const packed = new Uint8Array(text.length);
  for (let i = 0; i < text.length; ++i) packed[i] = text.charCodeAt(i);
  const inflated = new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate"));
  const input = new Bytes(new Uint8Array(await new Response(inflated).arrayBuffer()));
  const heading = /** @type {Heading} */ (input.json());
  const reels = heading.labels.map(
    () => new Reel(heading, /** @type {(Look | null)[]} */ (input.json()), input.part()),
  );
  return { heading, reels };
}
