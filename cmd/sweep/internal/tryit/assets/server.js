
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

let serverWasLost = false; // during the latest request

// sendRequest sends a request to `sweep serve`, and waits for onUpdate with each update.
async function sendRequest(request, signal, onUpdate) {
  serverWasLost = false;
  try {
    const url = "/.sweep/try?" + new URLSearchParams({ folder: panel.dataset.folder });
    const response = await fetch(url, { method: "POST", body: request, signal });
    if (!response.ok) return await onUpdate({ state: "refused", status: await response.text() });
    for await (const line of readLines(response)) await onUpdate(JSON.parse(line));
  } catch {
    // The state is then still "training", as it is when the response just ends.
  }
  if (signal.aborted || panel.dataset.state !== "training") return;
  serverWasLost = true;
  await onUpdate({ state: "refused", status: panel.dataset.unreachable });
}

// The status bar sends these events.
addEventListener("sweep-ready", () => {
  if (panel.open && serverWasLost) requestTry();
});
addEventListener("sweep-rebuilt", () => {
  if (panel.open) requestTry();
});
