// How kinds and statuses are told apart. Each has a shape or a sign as well as a colour.

const KIND_COLOURS = [
  "#e69f00",
  "#56b4e9",
  "#009e73",
  "#cc79a7",
  "#0072b2",
  "#d55e00",
  "#f0e442",
  "#8c8c8c",
];

/**
 * Corners, the first one's turn, and how far in every second one is. There are eleven, so a shape
 * and a colour repeat together only after 88 kinds.
 */
const KIND_SHAPES = [
  [16, 0, 1],
  [4, 1 / 8, 1],
  [3, -1 / 4, 1],
  [4, 0, 1],
  [6, 0, 1],
  [3, 1 / 4, 1],
  [5, -1 / 4, 1],
  [10, -1 / 4, 0.5],
  [8, 0, 0.45],
  [12, 0, 0.6],
  [6, -1 / 4, 0.35],
];

/** @type {Record<Status, string>} */
const STATUS_SIGNS = { running: "▶", starved: "○", blocked: "■", idle: "–" };

const SIDE_NAMES = ["north", "east", "south", "west"];

/** A step toward each side. @type {Cell[]} */
const WAYS = [
  [0, -1],
  [1, 0],
  [0, 1],
  [-1, 0],
];

/** @param {number} kind @returns {string} */
const colourOf = (kind) => KIND_COLOURS[kind % KIND_COLOURS.length];

/**
 * @param {CanvasPath} path @param {number} kind
 * @param {number} x @param {number} y @param {number} radius @returns {void}
 */
function traceKind(path, kind, x, y, radius) {
  const [corners, turn, notch] = KIND_SHAPES[kind % KIND_SHAPES.length];
  for (let corner = 0; corner < corners; ++corner) {
    const angle = 2 * Math.PI * (turn + corner / corners);
    const reach = radius * (corner % 2 ? notch : 1) * (notch < 1 ? 1.2 : 1);
    path[corner ? "lineTo" : "moveTo"](x + reach * Math.cos(angle), y + reach * Math.sin(angle));
  }
  path.closePath();
}

/**
 * @param {CanvasRenderingContext2D} pen @param {number} kind
 * @param {number} x @param {number} y @param {number} radius @returns {void}
 */
function drawKind(pen, kind, x, y, radius) {
  pen.beginPath();
  traceKind(pen, kind, x, y, radius);
  pen.fillStyle = colourOf(kind);
  pen.strokeStyle = theme.ink;
  pen.lineWidth = radius / 6;
  pen.fill();
  pen.stroke();
}

/** In pixels. @param {CanvasRenderingContext2D} pen @param {Cell} centre @param {string} text @param {string} colour @returns {void} */
function drawBadge(pen, [x, y], text, colour) {
  Object.assign(pen, {
    fillStyle: colour,
    font: "700 13px system-ui, sans-serif",
    textAlign: "center",
    textBaseline: "middle",
  });
  const width = Math.max(20, pen.measureText(text).width + 8);
  pen.beginPath();
  pen.roundRect(x - width / 2, y - 10, width, 20, 10);
  pen.fill();
  pen.fillStyle = theme.page;
  pen.fillText(text, x, y + 1);
}

/** @param {HTMLCanvasElement} canvas @returns {CanvasRenderingContext2D} */
const penOf = (canvas) => /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));

/**
 * Clears it, sized to its box on the page, and drawn on in that box's pixels.
 * @param {HTMLCanvasElement} canvas @returns {CanvasRenderingContext2D}
 */
function freshPen(canvas) {
  const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((side) =>
    Math.round(side * devicePixelRatio),
  );
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const pen = penOf(canvas);
  pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  pen.clearRect(0, 0, canvas.clientWidth, canvas.clientHeight);
  return pen;
}

/**
 * Strings become text nodes, so nothing from a floor file is ever read as markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {string} className @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
function element(tag, className = "", ...children) {
  const node = document.createElement(tag);
  if (className) node.className = className;
  node.append(...children);
  return node;
}

/** @param {Heading} heading @param {number} kind @returns {HTMLElement} */
function kindLabel(heading, kind) {
  const canvas = Object.assign(element("canvas"), { width: 28, height: 28 });
  drawKind(penOf(canvas), kind, 14, 14, 12);
  return element("span", "kind", canvas, heading.kinds[kind].name);
}
