
const images = [...panel.querySelectorAll(".try-pictures img")];

// The request in progress, or null: its AbortController, and a promise of its end.
let currentRequest = null;

let copyIsWaiting = false; // "Copy as manifest" was clicked before the manifest of the latest request came
let manifestIsCurrent = false; // the manifest in the panel is that of the latest request

async function showPicture(picture, i) {
  if (!picture) return;
  images[i].src = "data:image/png;base64," + picture.png;
  images[i].alt = picture.alt;
  await images[i].decode().catch(() => {}); // it fails if a newer picture has taken its place
}

// showStatus shows a sentence, and a fraction of the work if that is known.
function showStatus(sentence, fraction) {
  const progress = panel.querySelector("progress");
  if (fraction) progress.value = fraction;
  else progress.removeAttribute("value");
  if (element("status").value !== sentence) element("status").value = sentence;
}

async function showUpdate(update, signal) {
  if (signal.aborted) return;
  for (const [name, controlState] of Object.entries(update.controls ?? {})) showControlState(name, controlState);
  if (update.manifest) {
    state.start = update.start ?? "";
    element("start").value = state.start;
    saveInURL();
    element("warning").textContent = update.warning ?? "";
    element("manifest").textContent = update.manifest;
    manifestIsCurrent = true;
    if (copyIsWaiting) copyManifest();
  }
  await Promise.all((update.pictures ?? []).map(showPicture));
  if (signal.aborted) return;
  showStatus(update.status, update.progress);
  element("copy").disabled = update.state === "refused";
  if (update.state === "refused") copyIsWaiting = false;
  if (update.state === "done") {
    element("scores").innerHTML = update.scores;
    element("step").value = update.stepLabel;
    element("frame").max = update.frames - 1;
    element("frame").value = state.frame ?? update.frames - 1;
    element("frame").setAttribute("aria-valuetext", update.stepLabel);
    saveShownIDs(update.shownIDs);
  }
  if (update.state !== "training") releaseHeight();
  panel.dataset.state = update.state;
}

function cancelRequest() {
  currentRequest?.controller.abort();
  currentRequest = null;
}

// pictureOptions returns the width to draw at, and whether the type has to be large to be read.
function pictureOptions() {
  const width = images[0].parentElement.clientWidth;
  return { pixels: Math.round(width * devicePixelRatio), largeType: Boolean(document.fullscreenElement) || width < 330 };
}

// Of the latest request:
let requestedLargeType = false;
let requestedFrame = null;

// requestTry sends the state, and shows each update that comes back. It cancels any request in progress.
async function requestTry() {
  cancelRequest();
  manifestIsCurrent = false;
  panel.dataset.state = "training";
  showStatus("");
  const options = pictureOptions();
  requestedLargeType = options.largeType;
  requestedFrame = state.frame;
  const request = JSON.stringify({ ...state, ...options, shownIDs: idsBeforeDrag ?? state.shownIDs, unknownNames });
  const controller = new AbortController();
  const ended = sendRequest(request, controller.signal, update => showUpdate(update, controller.signal)).then(() => {
    if (!controller.signal.aborted) currentRequest = null;
  });
  currentRequest = { controller, ended };
  await ended;
}

// startNewTry leaves any replay, and requests the try of the current settings.
function startNewTry() {
  pause();
  state.frame = null;
  saveInURL();
  requestTry();
}

// Pictures that a larger window has stretched, or that need another size of type, are drawn again.
let resizeTimer;
function redrawIfNeeded() {
  clearTimeout(resizeTimer);
  resizeTimer = setTimeout(() => {
    const { pixels, largeType } = pictureOptions();
    const stretched = pixels > 1.1 * images[0].naturalWidth;
    if (panel.open && panel.dataset.state === "done" && (stretched || largeType !== requestedLargeType)) requestTry();
  }, 150);
}
addEventListener("resize", redrawIfNeeded);
addEventListener("fullscreenchange", redrawIfNeeded);

panel.addEventListener("toggle", () => {
  saveInURL();
  if (panel.open) {
    if (!isReloaded) panel.scrollIntoView(); // so that a small screen has room for the scores and the diagnoses
    requestTry();
  } else {
    pause();
    cancelRequest();
    releaseHeight();
  }
  isReloaded = false;
});
