// The panel sends what was changed, and shows what comes back. It computes nothing and words nothing.
const panel = document.getElementById("try");
const part = name => document.getElementById("try-" + name);
const controls = new Map([...panel.querySelectorAll("[data-name]")].map(control => [control.dataset.name, control]));
const images = [...panel.querySelectorAll(".try-pictures img")];

// The address holds the configuration, the changes and the frame of the replay.
const address = new URLSearchParams(location.search);
let start = address.get("try") ?? "";
let changes = Object.fromEntries([...address].filter(([name]) => controls.has(name)));
let frame = /^\d{1,6}$/.test(address.get("try_frame")) ? Number(address.get("try_frame")) : null;
let earlier = JSON.parse(sessionStorage.getItem("sweep-tries:" + location.pathname)) ?? [];

function keepInAddress() {
  const url = new URL(location);
  for (const name of ["try", "try_frame", ...controls.keys()]) url.searchParams.delete(name);
  if (panel.open) {
    const state = { try: start, ...changes, ...(frame === null ? {} : { try_frame: frame }) };
    for (const [name, value] of Object.entries(state)) url.searchParams.set(name, value);
  }
  if (url.href !== location.href) history.replaceState(history.state, "", url);
}

const layersOf = group => [...group.querySelectorAll("input")].map(input => input.value || "0");

function showLayers(group, units) {
  if (!group.lastChild) group.append(part("add").content.cloneNode(true));
  while (group.children.length - 1 > units.length) group.lastChild.previousSibling.remove();
  while (group.children.length - 1 < units.length) group.lastChild.before(part("layer").content.cloneNode(true));
  group.querySelectorAll("input").forEach((input, i) => { input.value = units[i]; });
}

// What is being typed is left alone.
let typing = null;

function showReading(name, reading) {
  const control = controls.get(name), field = part("set-" + name), slider = control.querySelector("[type=range]");
  control.hidden = Boolean(reading.hidden);
  control.classList.toggle("changed", name in changes);
  control.classList.toggle("wrong", Boolean(reading.error));
  field.setAttribute("aria-invalid", Boolean(reading.error));
  part(`set-${name}-note`).textContent = reading.error ?? reading.note ?? "";
  if (reading.error) control.closest("details").open = true;
  if (control.contains(typing)) return;
  if (control.dataset.shape === "layers") showLayers(field, reading.value === "0" ? [] : reading.value.match(/[^\s,[\]]+/g) ?? []);
  else if (control.dataset.shape === "checkbox") field.checked = reading.value === "true";
  else field.value = reading.value;
  if (slider) {
    slider.value = reading.notch + 1;
    slider.setAttribute("aria-valuetext", reading.value);
  }
}

async function show(update, signal) {
  for (const [name, reading] of Object.entries(update.readings ?? {})) showReading(name, reading);
  if (update.manifest) part("manifest").textContent = update.manifest;
  await Promise.all((update.pictures ?? []).map((picture, i) => {
    if (!picture) return null;
    Object.assign(images[i], { src: "data:image/png;base64," + picture.png, alt: picture.alt });
    return images[i].decode().catch(() => {}); // a newer picture has taken its place
  }));
  if (signal.aborted) return;
  const bar = panel.querySelector("progress");
  if (update.share) bar.value = update.share; else bar.removeAttribute("value");
  part("status").value = update.status;
  part("copy").disabled = update.state === "refused";
  if (update.state === "done") {
    part("findings").innerHTML = update.findings;
    part("frame").max = update.frames - 1;
    part("frame").value = frame ?? update.frames - 1;
    part("frame").setAttribute("aria-valuetext", part("step").value = update.step);
    sessionStorage.setItem("sweep-tries:" + location.pathname, JSON.stringify(earlier = update.shown));
  }
  panel.dataset.state = update.state;
}

async function* lines(body) {
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  for (let rest = "", chunk; !(chunk = await reader.read()).done;) {
    const whole = (rest + chunk.value).split("\n");
    rest = whole.pop();
    yield* whole;
  }
}

// ask cancels the try in progress, if there is one.
let asking = null;
async function ask() {
  asking?.abort();
  const { signal } = asking = new AbortController();
  panel.dataset.state = "training";
  part("status").value = "";
  try {
    const pixels = Math.round(images[0].parentElement.clientWidth * devicePixelRatio);
    const response = await fetch("/.sweep/try?" + new URLSearchParams({ folder: panel.dataset.folder }),
      { method: "POST", body: JSON.stringify({ start, changes, earlier, frame, pixels }), signal });
    if (!response.ok) await show({ state: "refused", status: await response.text() }, signal);
    else for await (const line of lines(response.body)) if (!signal.aborted) await show(JSON.parse(line), signal);
  } catch {
    if (!signal.aborted) await show({ state: "refused", status: panel.dataset.unreachable }, signal);
  }
  if (!signal.aborted) asking = null;
}

const playing = () => part("play").ariaPressed === "true";
const pause = () => { part("play").ariaPressed = "false"; };

function tryAgain() {
  pause();
  frame = null;
  keepInAddress();
  ask();
}

function change(control, value) {
  typing = null;
  delete changes[control.dataset.rival];
  changes[control.dataset.name] = value;
  tryAgain();
}

for (const [name, control] of controls) {
  const field = part("set-" + name), shape = control.dataset.shape;
  const changeLayers = () => change(control, layersOf(field).join(", ") || "0");
  control.addEventListener("input", ({ target }) => {
    if (target.type === "range") change(control, field.value = target.dataset.notches.split(" ")[target.value - 1]);
    else typing = target;
  });
  control.addEventListener("focusout", () => { typing = null; });
  field.addEventListener("change", () => shape === "layers" ? changeLayers() : change(control, shape === "checkbox" ? String(field.checked) : field.value));
  if (shape === "layers") field.addEventListener("click", ({ target }) => {
    if (target.type !== "button") return;
    if (target === field.lastChild) showLayers(field, [...layersOf(field), layersOf(field).at(-1) ?? "4"]);
    else target.parentElement.remove();
    field.lastChild.focus();
    changeLayers();
  });
}
panel.querySelector("form").addEventListener("submit", event => event.preventDefault());

function startOver() {
  [start, changes] = [part("start").value, {}];
  if (part("start").selectedIndex < 0) part("start").selectedIndex = 0;
  tryAgain();
}
part("start").addEventListener("change", startOver);
part("reset").addEventListener("click", startOver);

// A frame waits for the one before, which may be repeating the run; only the latest that is wanted follows it.
let seeking = false;
async function seek(to) {
  frame = to < Number(part("frame").max) ? to : null;
  if (seeking) return;
  seeking = true;
  for (let asked; asked !== frame;) {
    asked = frame;
    await ask();
  }
  seeking = false;
}
part("frame").addEventListener("input", () => { pause(); seek(Number(part("frame").value)); });
part("frame").addEventListener("change", keepInAddress);
part("play").addEventListener("click", async () => {
  if (playing()) return pause();
  part("play").ariaPressed = "true";
  for (let next = frame === null ? 0 : frame + 1; playing(); next = frame + 1) {
    await Promise.all([seek(next), new Promise(resume => setTimeout(resume, 120))]);
    if (frame === null || panel.dataset.state === "refused") pause();
  }
  keepInAddress();
});

part("copy").addEventListener("click", async () => {
  part("manifest").hidden = false;
  getSelection().selectAllChildren(part("manifest")); // for a browser that refuses the clipboard
  await navigator.clipboard.writeText(part("manifest").textContent);
  part("status").value = panel.dataset.copied;
});

const bench = panel.querySelector(".try-bench");
part("enlarge").addEventListener("click", () => document.fullscreenElement ? document.exitFullscreen() : bench.requestFullscreen());

// Pictures that have been stretched are drawn again.
let resizing;
addEventListener("resize", () => {
  clearTimeout(resizing);
  resizing = setTimeout(() => {
    if (panel.open && panel.dataset.state === "done" && images[0].width * devicePixelRatio > 1.1 * images[0].naturalWidth) ask();
  }, 150);
});

panel.addEventListener("toggle", () => {
  keepInAddress();
  if (panel.open) return asking ?? ask();
  pause();
  asking?.abort();
  asking = null;
});
if (start) part("start").value = start; else start = part("start").value;
if (panel.open) ask();
