// The colours of the canvases. They are the style sheet's, which follow the system.

const COLOUR_NAMES = /** @type {const} */ ([
  "ink",
  "soft",
  "bad",
  "link",
  "page",
  "paper",
  "grid",
  "belt",
  "belt-edge",
  "sleeper",
  "rail",
  "rail-bed",
  "pipe",
  "running",
  "running-fill",
  "starved",
  "starved-fill",
  "blocked",
  "blocked-fill",
  "idle",
  "idle-fill",
]);

const theme = /** @type {Record<typeof COLOUR_NAMES[number], string>} */ ({});

/** @returns {void} */
function readTheme() {
  const style = getComputedStyle(document.documentElement);
  for (const name of COLOUR_NAMES) theme[name] = style.getPropertyValue(`--${name}`).trim();
}
