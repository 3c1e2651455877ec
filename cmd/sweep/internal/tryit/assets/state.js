// The panel sends the user's changes to Go, and shows what comes back. All numbers, pictures and sentences are made
// there: in the server (server.js), or on a published page in a worker (engine.js).

const panel = document.getElementById("try");
const element = name => document.getElementById("try-" + name);

// controls has the form's field of each setting, with its label and note, by the setting's name.
const controls = new Map(Array.from(panel.querySelectorAll("[data-name]"), control => [control.dataset.name, control]));

// The state is what a request sends. The URL keeps all of it but shownIDs, which the session's storage keeps.
const parameters = new URLSearchParams(location.search);
const storageKey = "sweep-tries:" + location.pathname;
const state = {
  start: parameters.get("try") || element("start").value,
  changes: Object.fromEntries([...parameters].filter(([name]) => controls.has(name))),
  frame: /^\d{1,6}$/.test(parameters.get("try_frame")) ? Number(parameters.get("try_frame")) : null, // null is the end
  shownIDs: JSON.parse(sessionStorage.getItem(storageKey)) ?? [],
};
element("start").value = state.start;

// unknownNames lists the URL's parameters that neither the panel nor the rest of the page reads.
const unknownNames = [...new Set(parameters.keys())]
  .filter(name => !controls.has(name) && !/^(try|try_frame|sort|filter|rows|figure-.*)$/.test(name));

function saveInURL() {
  const url = new URL(location);
  for (const name of ["try", "try_frame", ...controls.keys()]) url.searchParams.delete(name);
  if (panel.open) {
    url.searchParams.set("try", state.start);
    for (const [name, value] of Object.entries(state.changes)) url.searchParams.set(name, value);
    if (state.frame !== null) url.searchParams.set("try_frame", state.frame);
  }
  if (url.href !== location.href) history.replaceState(history.state, "", url);
}

function saveShownIDs(ids) {
  state.shownIDs = ids;
  sessionStorage.setItem(storageKey, JSON.stringify(ids));
}
