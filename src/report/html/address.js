// The address holds all that a reader has chosen, so that a reload or a link brings it back. It is
// a place and its settings: #overview&files=-score, #matrix&tests=sort, #ID&mutator=NAME.

/** @typedef {{place: string, settings: URLSearchParams}} Address */

/** @type {() => Address} */
function readAddress() {
  const settings = new URLSearchParams(location.hash.slice(1));
  const [[first, value] = ["", ""]] = settings;
  if (value !== "") return { place: "source", settings }; // as in #file=PATH
  settings.delete(first);
  return { place: first || "overview", settings };
}

/** @type {(address: Address) => string} */
const addressText = ({ place, settings }) => `#${place}${settings.size ? `&${settings}` : ""}`;

/** @type {(address: Address) => void} */
const writeAddress = (address) => history.replaceState(null, "", addressText(address));

/** @type {(name: string) => string} */
const setting = (name) => readAddress().settings.get(name) ?? "";

/**
 * The view's tab keeps the setting too, for when the reader comes back.
 * @type {(name: string, value: string) => void}
 */
function changeSetting(name, value) {
  const address = readAddress();
  if (value === "") address.settings.delete(name);
  else address.settings.set(name, value);
  writeAddress(address);
  document.querySelector("nav [aria-current]")?.setAttribute("href", location.hash);
}
