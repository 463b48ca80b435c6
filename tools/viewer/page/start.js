// Starting the page.

/** @param {Player} player @returns {(() => void) | null} What goes to the trouble that it names. */
function writeHeader(player) {
  const { heading, lead } = player;
  document.title = `${heading.title} · floorproof`;
  byId("title").textContent = heading.title;
  byId("note").textContent = heading.note;
  byId("range").textContent = rangeText(heading, lead);
  const stoppage = heading.failure ? null : stoppageAtEnd(lead);
  const show = () => {
    if (stoppage) player.goTo(Infinity), player.choose(stoppage.machine);
    else player.goToFailure();
    player.render();
  };
  const sentence = heading.failure ? failureSentence(heading.failure, lead) : stoppage?.sentence;
  if (sentence) byId("verdict").append(sentence, " ", button("show", show, "Show it"));
  byId("verdict").classList.toggle("fails", !!heading.failure);
  return sentence ? show : null;
}

/** @param {Player} player @returns {void} */
function writeControls({ heading, lead }) {
  const names = new Set(
    lead.looks.map((look) => (look && "name" in look && isChoosable(look) ? look.name : "")),
  );
  const rules = new Set(lead.steps.map(({ rule }) => heading.rules[rule]?.id ?? ""));
  for (const value of [...names, ...[...rules].sort()])
    if (value) byId("names").append(Object.assign(element("option"), { value }));
  const start = loopStart(heading, lead);
  if (start === null) return;
  byId("loop").hidden = false;
  byId("loop").textContent = `↻ repeats from frame ${heading.firstFrame + start}`;
  byId("timeline").style.setProperty(
    "--loop",
    `${(100 * (heading.failure?.repeats ?? 0)) / Math.max(lead.frameEnds.length - 1, heading.failure?.repeats ?? 1)}%`,
  );
}

/** @returns {Promise<Player>} */
async function start() {
  const { heading, reels } = await loadRecording(byId("recording").textContent ?? "");
  const player = new Player(heading, reels);
  const followTheme = () => (readTheme(), byId("key").replaceChildren(...keyOf(heading, reels)));
  followTheme();
  matchMedia("(prefers-color-scheme: dark)").addEventListener(
    "change",
    () => (followTheme(), player.render()),
  );
  const showTrouble = writeHeader(player);
  writeControls(player);
  byId("plot").hidden = !player.plots.rates.length || !!heading.failure;
  listenToKeys(player);
  listenToControls(player);
  for (const scene of player.scenes) listenToPointer(player, scene);
  player.fit();
  // With nothing wrong, it opens once it is built.
  player.seek(player.lead.frameEnds[1] ?? Infinity);
  showTrouble?.();
  byId("failure").append(...failureOf(player));
  const decidingRule = heading.failure?.rule
    ? ""
    : [...byId("why").querySelectorAll("a")].at(-1)?.textContent;
  player.showRule(location.hash.slice(1) || (decidingRule ?? ""));
  player.render();
  return player;
}

/** Also for a browser's console, and the tests. */
const started = start();
started.catch((error) => (byId("note").textContent = `The recording could not be read: ${error}`));
