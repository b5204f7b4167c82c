// The views, the filters of the source, and the keys.

const USUALLY_HIDDEN = hasRun ? "compile-error pruned" : "";

const state = {
  view: "",
  file: allMutants.find(({ status }) => status !== "pruned")?.file ?? report.files[0],
  /** @type {Mutant | undefined} */
  selected: undefined,
  /**
   * Steps go on from this one, even after it is closed.
   * @type {Mutant | undefined}
   */
  latest: undefined,
  /** @type {Set<string>} */
  hiddenStatuses: new Set(),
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
const isStop = (mutant) =>
  isShown(mutant) && (!hasRun || (isUndetected(mutant) && !isAccepted(mutant)));

/** @type {() => URLSearchParams} */
function filterSettings() {
  const settings = new URLSearchParams();
  const hidden = [...state.hiddenStatuses].sort().join(" ");
  if (hidden !== USUALLY_HIDDEN) settings.set("hide", hidden);
  if (state.mutator >= 0) settings.set("mutator", report.mutators[state.mutator].name);
  return settings;
}

/**
 * Leads to the mutant, and keeps the filters.
 * @type {(mutant: Mutant) => string}
 */
const linkTo = (mutant) => addressText({ place: mutant.id, settings: filterSettings() });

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
  const stops = report.hasAcceptedFile ? "new" : "undetected";
  const total = `${numberText(among.length)} ${hasRun && isAtStop ? stops : "shown"}`;
  return mutant ? `${numberText(among.indexOf(mutant) + 1)} of ${total}` : total;
}

/** @type {(mutant: Mutant | undefined) => void} */
function select(mutant) {
  state.selected = mutant;
  state.latest = mutant ?? state.latest;
  if (mutant && (mutant.file !== listing?.file || !isShown(mutant))) {
    state.file = mutant.file;
    state.hiddenStatuses.delete(mutant.status);
    if (!hasChosenMutator(mutant)) state.mutator = -1;
    return refilter();
  }
  drawDetail(mutant);
  byId("position").textContent = positionText(mutant);
  if (listing) markSelected(listing, mutant);
  const settings = filterSettings();
  if (!mutant) settings.set("file", state.file.path);
  writeAddress({ place: mutant?.id ?? "source", settings });
}

/**
 * Goes to the next mutant that fits, in either direction, from file to file and round the end.
 * @type {(direction: number, fits: (mutant: Mutant) => boolean) => void}
 */
function step(direction, fits) {
  const count = allMutants.length;
  const from = state.latest?.file === state.file ? state.latest : undefined;
  const origin = Math.max(0, allMutants.indexOf(from ?? state.file.mutants[0]));
  const skipped = from || direction < 0 ? 1 : 0;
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
  if (!state.selected && number >= 0) stepToFirst();
}

function stepToFirst() {
  state.latest = undefined;
  step(1, state.shown.some(isStop) ? isStop : isShown);
}

/** @type {(text: string) => void} */
function showNotice(text) {
  byId("notice").textContent = text;
  byId("notice").hidden = text === "";
}

/**
 * Whatever had the focus is hidden with its view, so the new view takes it.
 * @type {(view: string) => void}
 */
function showView(view) {
  if (view === state.view) return;
  for (const main of document.querySelectorAll("main")) main.hidden = main.id !== view;
  for (const tab of document.querySelectorAll("nav a"))
    tab.ariaCurrent = tab.matches(`[data-view=${view}]`) ? "page" : null;
  if (state.view || view !== "source") byId(view).focus({ preventScroll: true });
  state.view = view;
}

/**
 * A sheet is drawn again only for other settings, so that it keeps its open lists.
 * @type {(view: string, settings: URLSearchParams) => void}
 */
function showSheet(view, settings) {
  const tab = /** @type {HTMLElement} */ (document.querySelector(`[data-view=${view}]`));
  const address = addressText({ place: view, settings });
  showView(view);
  writeAddress({ place: view, settings });
  if (byId(view).hasChildNodes() && tab.getAttribute("href") === address) return;
  tab.setAttribute("href", address);
  (view === "matrix" ? drawMatrix : drawOverview)();
}

/**
 * The filters are those that the address names, and no earlier ones.
 * @type {(mutant: Mutant | undefined, settings: URLSearchParams) => void}
 */
function showSource(mutant, settings) {
  const [path, mutator, before] = [settings.get("file"), settings.get("mutator"), filterSettings()];
  const file = report.files.find((each) => each.path === path);
  const isInSight = state.view === "source";
  state.hiddenStatuses = new Set((settings.get("hide") ?? USUALLY_HIDDEN).match(/\S+/g));
  state.mutator = report.mutators.findIndex(({ name }) => name === mutator);
  if (path && !file) showNotice(`This report has no file ${path}.`);
  if (mutator && state.mutator < 0) showNotice(`This report has no mutant of ${mutator}.`);
  showView("source");
  if (file) Object.assign(state, { file, selected: undefined });
  if (!mutant || !isInSight || String(before) !== String(filterSettings())) refilter();
  if (mutant) select(mutant);
  else if (state.mutator >= 0 && !file) stepToFirst();
}

function followAddress() {
  const { place, settings } = readAddress();
  const mutant = allMutants.find(({ id }) => id === place);
  showNotice("");
  if (place === "matrix" && report.hasMatrix) return showSheet("matrix", settings);
  if (state.file && (mutant || place === "source")) return showSource(mutant, settings);
  if (place === "matrix") showNotice("This run has no kill matrix: run it with --matrix.");
  else if (place !== "overview" && place !== "source")
    showNotice(`This report has no mutant ${place}. An id changes when its function is edited.`);
  showSheet("overview", settings);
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
  if (isShortcut || document.activeElement?.matches("[type=search]")) return;
  const hint = state.view === "source" && byId("detail").querySelector("details");
  const hadFocus = byId("detail").matches(":focus-within");
  if (event.key === "t") switchTheme();
  else if (event.key === "h" && hint) hint.open = !hint.open;
  else if (event.key === "Escape" && state.view === "source") select(undefined);
  else if (event.key in SOURCE_KEYS && state.file) {
    if (state.view !== "source") {
      history.pushState(null, "", "#source");
      followAddress();
    }
    showNotice("");
    SOURCE_KEYS[event.key]();
  } else return;
  if (hadFocus && document.activeElement === document.body) byId("detail").focus();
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
