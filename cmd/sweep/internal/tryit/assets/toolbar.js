
function resetChanges() {
  state.start = element("start").value;
  state.changes = {};
  if (element("start").selectedIndex < 0) element("start").selectedIndex = 0; // the URL named one that is gone
  startNewTry();
}
element("start").addEventListener("change", resetChanges);
element("reset").addEventListener("click", resetChanges);

const millisecondsPerFrame = 120;
const isPlaying = () => element("play").ariaPressed === "true";

function pause() { element("play").ariaPressed = "false"; }

// seek shows a frame of the replay. It cancels no request, since that may be training
// the run; once that is done, only the latest frame that was asked for follows.
let seeking = false;
async function seek(frame) {
  state.frame = frame < Number(element("frame").max) ? frame : null;
  if (seeking) return;
  seeking = true;
  while (currentRequest) await currentRequest.ended;
  while (requestedFrame !== state.frame && panel.open && panel.dataset.state === "done") await requestTry();
  seeking = false;
}

async function play() {
  element("play").ariaPressed = "true";
  while (isPlaying()) {
    const delay = new Promise(resolve => setTimeout(resolve, millisecondsPerFrame));
    await seek(state.frame === null ? 0 : state.frame + 1);
    await delay;
    if (state.frame === null || panel.dataset.state !== "done") pause();
  }
  saveInURL();
}

element("play").addEventListener("click", () => isPlaying() ? pause() : play());
element("frame").addEventListener("input", () => {
  pause();
  seek(Number(element("frame").value));
});
element("frame").addEventListener("change", saveInURL);

element("stop").addEventListener("click", () => {
  pause();
  cancelRequest();
  releaseHeight();
  panel.dataset.state = "stopped";
  showStatus(panel.dataset.stopped);
});

// A value that is being typed counts, so the copy may have to wait for that try's manifest.
async function copyManifest() {
  if (fieldBeingEdited) submitChange(fieldBeingEdited.closest("[data-name]")); // a tap may leave the focus there
  copyIsWaiting = !manifestIsCurrent;
  if (copyIsWaiting) return;
  const manifest = element("manifest");
  manifest.hidden = false;
  getSelection().selectAllChildren(manifest); // for a browser that refuses the clipboard
  if (!navigator.clipboard) return; // as on a host without HTTPS
  await navigator.clipboard.writeText(manifest.textContent);
  element("status").value = panel.dataset.copied;
}
element("copy").addEventListener("click", copyManifest);

element("full-screen").addEventListener("click", () => {
  if (document.fullscreenElement) document.exitFullscreen();
  else panel.querySelector(".try-body").requestFullscreen();
});
