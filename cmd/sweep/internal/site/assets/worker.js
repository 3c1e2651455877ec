
// This follows Go's wasm_exec.js in a web worker. It runs the engine, and passes messages between it and the page.

// serveFiles lets Go read files from memory, through the functions of Node's fs that package syscall calls.
function serveFiles(files) {
  const opened = new Map();
  let nextDescriptor = 3;
  const notFound = () => Object.assign(new Error("no such file"), { code: "ENOENT" });
  const describe = bytes => ({
    size: bytes.length, mode: 0o100444, isDirectory: () => false,
    dev: 0, ino: 0, nlink: 1, uid: 0, gid: 0, rdev: 0, blksize: 0, blocks: 0, atimeMs: 0, mtimeMs: 0, ctimeMs: 0,
  });
  Object.assign(globalThis.fs, {
    stat: (path, done) => files.has(path) ? done(null, describe(files.get(path))) : done(notFound()),
    fstat: (descriptor, done) => done(null, describe(opened.get(descriptor).bytes)),
    open(path, flags, mode, done) {
      if (!files.has(path)) return done(notFound());
      opened.set(nextDescriptor, { bytes: files.get(path), position: 0 });
      done(null, nextDescriptor++);
    },
    read(descriptor, buffer, offset, length, position, done) {
      const file = opened.get(descriptor);
      const start = position ?? file.position;
      const part = file.bytes.subarray(start, start + length);
      buffer.set(part, offset);
      if (position === null) file.position += part.length;
      done(null, part.length);
    },
    close(descriptor, done) {
      opened.delete(descriptor);
      done(null);
    },
  });
}

let respond; // the engine's function that starts a try
let cancel = null; // of the try in progress

globalThis.onEngineReady = engineFunction => {
  respond = engineFunction;
  postMessage({ ended: true });
};
globalThis.onEngineFailed = reason => postMessage({ failure: reason });

async function startEngine({ wasm, lesson, files }) {
  serveFiles(files);
  globalThis.lesson = new TextDecoder().decode(lesson);
  const go = new Go();
  go.env = { GOMEMLIMIT: "1GiB" }; // one try may take half of it
  const unpacked = new Blob([wasm]).stream().pipeThrough(new DecompressionStream("gzip"));
  const response = new Response(unpacked, { headers: { "Content-Type": "application/wasm" } });
  const { instance } = await WebAssembly.instantiateStreaming(response, go.importObject);
  await go.run(instance);
  throw new Error("the engine has stopped");
}

function endTry() {
  cancel = null;
  postMessage({ ended: true });
}

onmessage = ({ data }) => {
  if (data.start) startEngine(data.start).catch(error => onEngineFailed(error.message));
  if (data.request) cancel = respond(data.request, update => postMessage({ update }), endTry);
  if (data.cancel) cancel?.();
};
