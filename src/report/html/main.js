// Filters, keys, and the address: #overview, #matrix, #source, #file=PATH, #mutator=NAME or an id.

const state = {
  view: "",
  file: report.files[0],
  /** @type {Mutant | undefined} */
  selected: undefined,
  hiddenStatuses: new Set(hasRun ? ["pruned", "compile-error"] : []),
  /** A place in `report.mutators`, or -1 for all. */
  mutator: -1,
  /** @type {Mutant[]} */
  shown: [],
};

const fileChoice = /** @type {HTMLSelectElement} */ (byId("file"));
const mutatorChoice = /** @type {HTMLSelectElement} */ (byId("mutator"));

/** @type {(mutant: Mutant) => boolean} */
const hasChosenMutator = (mutant) => state.mutator < 0 || mutant.mutator === state.mutator;
/** @type {(mutant: Mutant) => boolean} */
const isShown = (mutant) => hasChosenMutator(mutant) && !state.hiddenStatuses.has(mutant.status);
/**
 * What n and p stop at.
 * @type {(mutant: Mutant) => boolean}
 */
const isStop = (mutant) => isShown(mutant) && (!hasRun || isUndetected(mutant));

/** @type {(status: string) => HTMLElement} */
function statusToggle(status) {
  const onclick = () => {
    if (!state.hiddenStatuses.delete(status)) state.hiddenStatuses.add(status);
    refilter();
  };
  return h("button", { value: status, onclick }, glyph(status), status, h("small"));
}

function updateFilters() {
  const counts = new Map(tally(state.file.mutants.filter(hasChosenMutator)).counts);
  for (const toggle of byId("statuses").querySelectorAll("button")) {
    toggle.ariaPressed = String(!state.hiddenStatuses.has(toggle.value));
    toggle.lastElementChild?.replaceChildren(numberText(counts.get(toggle.value) ?? 0));
  }
  fileChoice.selectedIndex = report.files.indexOf(state.file);
  mutatorChoice.value = String(state.mutator);
}

function refilter() {
  state.shown = allMutants.filter(isShown);
  updateFilters();
  drawListing(state.file, state.shown);
  select(
    state.selected?.file === state.file && isShown(state.selected) ? state.selected : undefined,
  );
}

/** @type {(mutant: Mutant | undefined) => string} */
function positionText(mutant) {
  const isAtStop = !mutant || isStop(mutant);
  const among = isAtStop ? state.shown.filter(isStop) : state.shown;
  const total = `${numberText(among.length)} ${hasRun && isAtStop ? "undetected" : "shown"}`;
  return mutant ? `${numberText(among.indexOf(mutant) + 1)} of ${total}` : total;
}

/** @type {(mutant: Mutant | undefined) => void} */
function select(mutant) {
  state.selected = mutant;
  if (mutant && (mutant.file !== listing?.file || !isShown(mutant))) {
    state.file = mutant.file;
    state.hiddenStatuses.delete(mutant.status);
    if (!hasChosenMutator(mutant)) state.mutator = -1;
    return refilter();
  }
  drawDetail(mutant);
  byId("position").textContent = positionText(mutant);
  if (listing) markSelected(listing, mutant);
  history.replaceState(null, "", `#${mutant?.id ?? `file=${encodeURIComponent(state.file.path)}`}`);
}

/**
 * Goes to the next mutant that fits, in either direction, from file to file and round the end.
 * @type {(direction: number, fits: (mutant: Mutant) => boolean) => void}
 */
function step(direction, fits) {
  const count = allMutants.length;
  const origin = Math.max(0, allMutants.indexOf(state.selected ?? state.file.mutants[0]));
  const skipped = state.selected || direction < 0 ? 1 : 0;
  for (let distance = skipped; distance < count + skipped; distance++) {
    const mutant = allMutants[(origin + direction * distance + count) % count];
    if (fits(mutant)) return select(mutant);
  }
}

/** @type {(number: number) => void} */
function openFile(number) {
  state.file = report.files.at(number % report.files.length) ?? state.file;
  refilter();
}

/** @type {(number: number) => void} */
function chooseMutator(number) {
  state.mutator = number;
  refilter();
  if (state.selected || number < 0) return;
  step(1, state.shown.some(isStop) ? isStop : isShown);
}

/** @type {Record<string, () => void>} */
const firstDrawing = { overview: drawOverview, source: refilter, matrix: drawMatrix };

/** @type {(view: string) => void} */
function showView(view) {
  if (view === state.view) return;
  state.view = view;
  for (const main of document.querySelectorAll("main")) main.hidden = main.id !== view;
  for (const tab of document.querySelectorAll("nav a"))
    tab.ariaCurrent = tab.matches(`[data-view=${view}]`) ? "page" : null;
  firstDrawing[view]?.();
  delete firstDrawing[view];
}

function followAddress() {
  const [[key, value] = ["", ""]] = new URLSearchParams(location.hash.slice(1));
  const mutant = allMutants.find(({ id }) => id === key);
  if (key === "matrix" && report.hasMatrix) return showView("matrix");
  if (!state.file || !(mutant || ["source", "file", "mutator"].includes(key)))
    return showView("overview");
  showView("source");
  if (key === "file")
    openFile(
      Math.max(
        0,
        report.files.findIndex(({ path }) => path === value),
      ),
    );
  else if (key === "mutator")
    chooseMutator(report.mutators.findIndex(({ name }) => name === value));
  else select(mutant ?? state.selected);
}

function switchTheme() {
  const { style } = document.documentElement;
  const preferred = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  style.colorScheme = (style.colorScheme || preferred) === "dark" ? "light" : "dark";
  repaintMatrix();
}

/** @type {Record<string, () => void>} */
const SOURCE_KEYS = {
  n: () => step(1, isStop),
  p: () => step(-1, isStop),
  j: () => step(1, isShown),
  k: () => step(-1, isShown),
  "]": () => openFile(report.files.indexOf(state.file) + 1),
  "[": () => openFile(report.files.indexOf(state.file) - 1),
};

/** @type {(event: KeyboardEvent) => void} */
function followKey(event) {
  const isShortcut =
    (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState("AltGraph");
  if (isShortcut) return;
  if (event.key === "t") switchTheme();
  else if (event.key === "Escape" && state.view === "source") select(undefined);
  else if (event.key in SOURCE_KEYS && state.file) {
    if (state.view !== "source") history.pushState(null, "", "#source");
    showView("source");
    SOURCE_KEYS[event.key]();
  } else return;
  event.preventDefault();
}

function fillControls() {
  const sums = tally(allMutants);
  const brief = hasRun ? `score ${report.score}` : counted(allMutants.length, "mutant");
  document.title = `sxmut: ${brief}`;
  byId("brief").textContent = brief;
  if (!report.hasMatrix) document.querySelector("[data-view=matrix]")?.remove();
  if (sums.counts.length > 1)
    byId("statuses").append(...sums.counts.map(([name]) => statusToggle(name)));
  for (const { path } of report.files) fileChoice.add(new Option(path));
  const mutators = report.mutators.map(({ name }, number) => new Option(name, String(number)));
  mutators.sort((a, b) => (a.text < b.text ? -1 : 1));
  mutatorChoice.append(new Option("all mutators", "-1"), ...mutators);
}

fillControls();
fileChoice.onchange = () => openFile(fileChoice.selectedIndex);
mutatorChoice.onchange = () => chooseMutator(Number(mutatorChoice.value));
byId("next").onclick = SOURCE_KEYS.n;
byId("previous").onclick = SOURCE_KEYS.p;
byId("theme").onclick = switchTheme;
matchMedia("(prefers-color-scheme: dark)").onchange = () => repaintMatrix();
addEventListener("keydown", followKey);
addEventListener("hashchange", followAddress);
followAddress();
