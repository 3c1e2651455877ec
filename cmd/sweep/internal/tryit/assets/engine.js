
// On a published page, the Go code that `sweep serve` runs is compiled to WebAssembly, and runs in a worker.

const downloads = JSON.parse(panel.dataset.downloads);

function loadScript(url) {
  return new Promise((resolve, reject) => {
    const script = Object.assign(document.createElement("script"), { src: url });
    script.onload = () => resolve(script);
    script.onerror = () => reject(new Error(url));
    document.head.append(script);
  });
}

// download returns a file's bytes, and calls onBytes with the size of each part that arrives.
async function download({ url, bytes }, cache, onBytes) {
  if (location.protocol === "file:") {
    const text = atob((await loadScript(url + ".js")).base64);
    onBytes(bytes);
    return new Uint8Array(bytes).map((_, i) => text.charCodeAt(i));
  }
  const response = await fetch(url, { cache });
  if (!response.ok) throw new Error(`${url}: ${response.status}`);
  const contents = new Uint8Array(bytes);
  const reader = response.body.getReader();
  let received = 0;
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    contents.set(chunk.value, received);
    received += chunk.value.length;
    onBytes(chunk.value.length);
  }
  return contents;
}

// downloadAll returns what the worker needs to start the engine.
async function downloadAll(cache) {
  const files = Object.entries(downloads.files);
  const wanted = [downloads.engine, downloads.lesson, ...files.map(([, file]) => file)];
  const total = wanted.reduce((sum, file) => sum + file.bytes, 0);
  let received = 0;
  const onBytes = count => {
    received += count;
    if (panel.dataset.state === "training") showStatus(panel.dataset.loading, received / total);
  };
  onBytes(0);
  const [, wasm, lesson, ...contents] =
    await Promise.all([loadScript(downloads.worker), ...wanted.map(file => download(file, cache, onBytes))]);
  return { wasm, lesson, files: new Map(files.map(([path], i) => [path, contents[i]])) };
}

let worker = null; // with a running engine

// One step of a very large network cannot be interrupted. After this long, its worker is replaced.
const millisecondsToCancel = 1500;

function stopWorker() {
  worker?.terminate();
  worker = null;
}

// ask sends the worker a message, and waits until it has dealt with it.
function ask(message, signal, onUpdate) {
  let timer;
  let cancel;
  return new Promise((resolve, reject) => {
    cancel = () => {
      worker.postMessage({ cancel: true });
      timer = setTimeout(() => resolve(stopWorker()), millisecondsToCancel);
    };
    signal?.addEventListener("abort", cancel);
    worker.onerror = event => reject(new Error(event.message));
    worker.onmessage = ({ data }) => {
      if (data.update) onUpdate(JSON.parse(data.update));
      if (data.failure) reject(new Error(data.failure));
      if (data.ended) resolve();
    };
    worker.postMessage(message);
  }).finally(() => {
    clearTimeout(timer);
    signal?.removeEventListener("abort", cancel);
  });
}

// startWorker downloads the engine, with one of fetch's modes for the cache, and starts it.
async function startWorker(cache) {
  stopWorker();
  const downloaded = await downloadAll(cache);
  worker = new Worker(URL.createObjectURL(new Blob([`(${sweepWorker})()`], { type: "text/javascript" })));
  await ask({ start: downloaded });
}

let engineIsFree = Promise.resolve(); // it answers one request at a time

// sendRequest sends a request to the engine, which it first starts if need be, and waits for onUpdate with each update.
function sendRequest(request, signal, onUpdate) {
  engineIsFree = engineIsFree.then(async () => {
    let shown = Promise.resolve();
    const show = update => { shown = shown.then(() => onUpdate(update)); };
    try {
      // A file's name changes with its contents, so a cached one will do, unless what was cached is an error page.
      if (!worker && !signal.aborted) await startWorker("force-cache").catch(() => startWorker("reload"));
      if (!signal.aborted) await ask({ request }, signal, show);
    } catch (error) {
      stopWorker();
      show({ state: "refused", status: `${panel.dataset.cannotRun}\n(${error.message})` });
    }
    await shown;
  });
  return engineIsFree;
}
