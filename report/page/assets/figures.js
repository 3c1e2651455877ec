
const millisecondsPerFrame = 200;

// preloadFrame starts to load the picture that a link names. The frame's `loaded` resolves to false if that fails.
function preloadFrame(figure, link) {
  const image = figure.querySelector("img").cloneNode();
  const loaded = new Promise(resolve => {
    image.onload = () => resolve(true);
    image.onerror = () => resolve(false);
  });
  image.decoding = "sync";
  image.src = link.getAttribute("href");
  return { image, loaded, label: link.textContent, step: link.dataset.step };
}

// enablePlayer sets up an animation's slider and its Play button.
function enablePlayer(player) {
  const figure = player.closest("figure");
  const [button, slider, label, template] = player.children;
  const frames = Array.from(template.content.children, link => preloadFrame(figure, link));
  const png = figure.querySelector(".downloads a");
  const finalPNG = png.href;
  let shownIndex = slider.value;
  let timer = null;

  // A frame's picture, label and links change together, and only once the picture has loaded.
  async function showFrame() {
    const index = slider.value;
    const frame = frames[index];
    const loaded = await frame.loaded;
    if (!loaded || slider.value !== index) return;
    shownIndex = index;
    figure.querySelector("img").replaceWith(frame.image);
    label.textContent = frame.label;
    slider.setAttribute("aria-valuetext", frame.label);
    for (const link of [label, ...figure.querySelectorAll(".enlarge")]) link.href = frame.image.src;
    const isFinal = index === slider.max;
    png.href = isFinal ? finalPNG : frame.image.src;
    png.download = isFinal ? "" : `${figure.dataset.figure}_step_${frame.step}.png`;
  }

  function saveStep() {
    setParameter(figure.id, slider.value === slider.max ? "" : frames[slider.value].step);
  }

  function stop() {
    clearInterval(timer);
    timer = null;
    button.textContent = button.dataset.play;
  }

  function advance() {
    if (!frames[slider.value].image.complete) return;
    slider.stepUp();
    showFrame();
    if (slider.value === slider.max) {
      stop();
      saveStep();
    }
  }

  function play() {
    if (slider.value === slider.max) slider.value = 0;
    showFrame();
    button.textContent = button.dataset.pause;
    timer = setInterval(advance, millisecondsPerFrame);
  }

  function pause() {
    stop();
    slider.value = shownIndex;
    saveStep();
  }

  slider.addEventListener("input", () => {
    stop();
    showFrame();
  });
  slider.addEventListener("change", saveStep);
  button.addEventListener("click", () => timer ? pause() : play());

  // After a rebuild the frames may be at other steps, so this takes the first at or after the saved one.
  const savedStep = getParameter(figure.id);
  const savedIndex = frames.findIndex(frame => Number(frame.step) >= Number(savedStep));
  if (savedStep !== "" && savedIndex >= 0) {
    slider.value = savedIndex;
    showFrame();
  }
}

// enableEnlarging makes a link open its figure in the dialog.
// The picture fills the window, but is never smaller than it was drawn: on a phone it scrolls.
function enableEnlarging(link, dialog) {
  link.addEventListener("click", event => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    const image = link.closest("figure").querySelector("img").cloneNode();
    const width = image.getAttribute("width");
    const height = image.getAttribute("height");
    image.style.width = `max(${width}px, min(100%, ${100 * width / height}vh))`;
    dialog.querySelector("div").replaceChildren(image);
    dialog.showModal();
  });
}

const enlargedFigure = document.getElementById("large");
enlargedFigure.addEventListener("click", () => enlargedFigure.close());
document.querySelectorAll(".enlarge").forEach(link => enableEnlarging(link, enlargedFigure));
document.querySelectorAll(".player").forEach(enablePlayer);
