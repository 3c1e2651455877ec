
const images = [...panel.querySelectorAll(".try-pictures img")];

// The AbortController of the request in progress, or null.
let currentRequest = null;

let copyIsWaiting = false; // "Copy as manifest" was clicked before the manifest of the latest request came
let manifestIsCurrent = false; // the manifest in the panel is that of the latest request

async function showPicture(picture, i) {
  if (!picture) return;
  images[i].src = "data:image/png;base64," + picture.png;
  images[i].alt = picture.alt;
  await images[i].decode().catch(() => {}); // it fails if a newer picture has taken its place
}

async function showUpdate(update, signal) {
  for (const [name, controlState] of Object.entries(update.controls ?? {})) showControlState(name, controlState);
  if (update.manifest) {
    element("manifest").textContent = update.manifest;
    manifestIsCurrent = true;
    if (copyIsWaiting) copyManifest();
  }
  await Promise.all((update.pictures ?? []).map(showPicture));
  if (signal.aborted) return;
  const progress = panel.querySelector("progress");
  if (update.progress) progress.value = update.progress;
  else progress.removeAttribute("value");
  element("status").value = update.status;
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
  panel.dataset.state = update.state;
}

// readLines yields each line of a response as it arrives.
async function* readLines(response) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const lines = (unfinished + chunk.value).split("\n");
    unfinished = lines.pop();
    yield* lines;
  }
}

// requestTry sends the state, and shows each update that comes back. It cancels any request in progress.
async function requestTry() {
  currentRequest?.abort();
  currentRequest = new AbortController();
  const { signal } = currentRequest;
  const refuse = status => showUpdate({ state: "refused", status }, signal);
  manifestIsCurrent = false;
  panel.dataset.state = "training";
  element("status").value = "";
  try {
    const url = "/.sweep/try?" + new URLSearchParams({ folder: panel.dataset.folder });
    const pixels = Math.round(images[0].parentElement.clientWidth * devicePixelRatio);
    const response = await fetch(url, { method: "POST", body: JSON.stringify({ ...state, pixels }), signal });
    if (response.ok) {
      for await (const line of readLines(response)) {
        if (!signal.aborted) await showUpdate(JSON.parse(line), signal);
      }
    } else {
      await refuse(await response.text());
    }
  } catch {
    if (!signal.aborted) await refuse(panel.dataset.unreachable);
  }
  if (!signal.aborted) currentRequest = null;
}

// startNewTry leaves any replay, and requests the try of the current settings.
function startNewTry() {
  pause();
  state.frame = null;
  saveInURL();
  requestTry();
}

// Pictures that a larger window has stretched are drawn again.
let resizeTimer;
addEventListener("resize", () => {
  clearTimeout(resizeTimer);
  resizeTimer = setTimeout(() => {
    const stretched = images[0].width * devicePixelRatio > 1.1 * images[0].naturalWidth;
    if (panel.open && panel.dataset.state === "done" && stretched) requestTry();
  }, 150);
});

panel.addEventListener("toggle", () => {
  saveInURL();
  if (!panel.open) {
    pause();
    currentRequest?.abort();
    currentRequest = null;
  } else if (!currentRequest) {
    requestTry();
  }
});
if (panel.open) requestTry();
