
// The field in which the user is typing. An update leaves it alone.
let fieldBeingEdited = null;

// While a slider is dragged, the tries on show when that began, so that its notches do not become the previous try.
let idsBeforeDrag = null;

// showText puts a text into a box, and tells the style sheet how wide it is.
function showText(input, text) {
  if (input.value !== text) input.value = text;
  input.style.setProperty("--characters", text.length);
}

// The field of `hidden` has a box for each layer, and then a button that adds one.
function readLayers(field) {
  return Array.from(field.querySelectorAll("input"), input => input.value || "0");
}

function showLayers(field, units) {
  if (!field.lastChild) field.append(element("add-layer").content.cloneNode(true));
  const addButton = field.lastChild;
  while (field.children.length - 1 > units.length) addButton.previousSibling.remove();
  while (field.children.length - 1 < units.length) addButton.before(element("layer").content.cloneNode(true));
  field.querySelectorAll("input").forEach((input, i) => showText(input, units[i]));
}

// readValue returns a control's value as the text that a request has.
function readValue(control) {
  const field = element("set-" + control.dataset.name);
  switch (control.dataset.widget) {
    case "layers": return readLayers(field).join(", ") || "0";
    case "checkbox": return String(field.checked);
    default: return field.value;
  }
}

function showValue(control, value) {
  const field = element("set-" + control.dataset.name);
  switch (control.dataset.widget) {
    case "layers":
      showLayers(field, value === "0" ? [] : value.match(/[^\s,[\]]+/g) ?? []);
      break;
    case "checkbox":
      field.checked = value === "true";
      break;
    default:
      showText(field, value);
  }
}

function showControlState(name, { value, sliderStop, hidden, note, error }) {
  const control = controls.get(name);
  control.hidden = Boolean(hidden);
  control.classList.toggle("changed", name in state.changes);
  control.classList.toggle("invalid", Boolean(error));
  element("set-" + name).setAttribute("aria-invalid", Boolean(error));
  element(`set-${name}-note`).textContent = error ?? note ?? "";
  if (error) control.closest("details").open = true;
  if (control.contains(fieldBeingEdited)) return;
  showValue(control, value);
  const slider = control.querySelector("[type=range]");
  if (slider) {
    slider.value = sliderStop + 1;
    slider.setAttribute("aria-valuetext", value);
  }
}

// submitChange starts a try with the value that a control now has.
function submitChange(control) {
  fieldBeingEdited = null;
  delete state.changes[control.dataset.conflictsWith];
  state.changes[control.dataset.name] = readValue(control);
  startNewTry();
}

function endDrag() {
  if (idsBeforeDrag && currentRequest) saveShownIDs(idsBeforeDrag); // those on show are still a notch's
  idsBeforeDrag = null;
}

function addOrRemoveLayer(field, button) {
  const layers = readLayers(field);
  if (button === field.lastChild) showLayers(field, [...layers, layers.at(-1) ?? "4"]);
  else button.parentElement.remove();
  field.lastChild.focus();
}

for (const [name, control] of controls) {
  const field = element("set-" + name);
  control.addEventListener("input", ({ target }) => {
    if (target.type === "range") {
      idsBeforeDrag ??= state.shownIDs;
      field.value = target.dataset.stops.split(" ")[target.value - 1];
      submitChange(control);
    } else {
      fieldBeingEdited = target;
      target.style.setProperty("--characters", target.value.length);
    }
  });
  control.addEventListener("focusout", () => {
    fieldBeingEdited = null;
    endDrag();
  });
  control.querySelector("[type=range]")?.addEventListener("change", endDrag);
  field.addEventListener("change", () => submitChange(control));
  field.addEventListener("click", ({ target }) => {
    if (target.type !== "button") return;
    addOrRemoveLayer(field, target);
    submitChange(control);
  });
}
panel.querySelector("form").addEventListener("submit", event => event.preventDefault());
