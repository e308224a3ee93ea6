// All that the page shows is in the URL's fragment, which can be shared and is never sent to the server.

const KEYS = ["terminology", "q", "model", "scope", "ecl", "leaves", "within", "concept"];

export function readState() {
  const given = new URLSearchParams(location.hash.slice(1));
  return Object.fromEntries(KEYS.map((key) => [key, given.get(key) ?? ""]));
}

/** A link to the page as it is, with some changes. */
export function linkTo(changes) {
  const pairs = Object.entries({ ...readState(), ...changes });
  return `#${new URLSearchParams(pairs.filter(([, value]) => value))}`;
}

/** A step that the Back button undoes. */
export function go(changes) {
  location.hash = linkTo(changes);
}

/** A change too small for the history, such as a keystroke. */
export function amend(changes) {
  history.replaceState(null, "", linkTo(changes));
}
