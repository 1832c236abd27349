// Runs the program away from the page's thread, so that no work of its own can hold the page up.
"use strict";
importScripts("texwrap.js");

const LARGEST_DROP = 500e6;
// Milliseconds between two reports of progress.
const REPORT_INTERVAL = 100;

let compiled = null;
let program = null;
// A second instance, in which a decoder may break down.
let spare = null;
let folderCount = 0;
let nextReport = 0;
let isFrameDue = false;
let timer = 0;

const host = {
  canvas: null,
  pixelRatio: 1,
  address: "",
  clipboard: "",
  // The address of a blob, which the page revokes to cancel. A busy worker hears no message, but can ask for that.
  // It is empty in a browser that will not let it ask.
  permit: "",

  tell(topic, value) {
    if (topic === "copy") host.clipboard = value;
    postMessage({ topic, value });
  },
  newFolder() {
    const folder = `/page/${++folderCount}`;
    program.FS.mkdirTree(folder);
    return folder;
  },
  download(path) {
    host.tell(
      "download",
      new File([program.FS.readFile(path)], path.split("/").pop(), { type: "application/octet-stream" }),
    );
  },
  beginWork() {
    nextReport = performance.now() + 2 * REPORT_INTERVAL;
    host.tell("work");
  },
  report(fraction) {
    if (performance.now() < nextReport) return true;
    host.tell("progress", fraction);
    const isPermitted = !host.permit || exists(host.permit);
    nextReport = performance.now() + REPORT_INTERVAL;
    return isPermitted;
  },
  askSpare(request) {
    try {
      const start = spare._malloc(4 + request.length);
      if (!start) return null;
      spare.HEAPU8.set(request, start + 4);
      const answer = spare._texwrap_answer(start + 4, request.length, start);
      const size = new DataView(spare.HEAPU8.buffer).getUint32(start, true);
      spare._free(start);
      return spare.HEAPU8.slice(answer, answer + size);
    } catch {
      spare = null;
      instantiate().then((made) => (spare = made));
      return null;
    }
  },
};

function exists(blobAddress) {
  const request = new XMLHttpRequest();
  request.open("GET", blobAddress, false);
  try {
    request.send();
  } catch {
    return false;
  }
  return request.status === 200;
}

function instantiate() {
  return new Promise((resolve, reject) => {
    const instantiateWasm = (imports, accept) => {
      WebAssembly.instantiate(compiled, imports).then((instance) => accept(instance, compiled), reject);
      return {};
    };
    createTexwrap({ host, instantiateWasm }).then(resolve, reject);
  });
}

async function fetchProgram(size) {
  const response = await fetch("texwrap.wasm");
  if (!response.ok) throw new Error(`texwrap.wasm: the server answered ${response.status}`);
  const reader = response.body.getReader();
  const pieces = [];
  for (let received = 0, piece; !(piece = await reader.read()).done; ) {
    pieces.push(piece.value);
    host.tell("progress", (received += piece.value.length) / size);
  }
  return new Blob(pieces).arrayBuffer();
}

// Calls texwrap_NAME of app/exports.cpp.
function call(name, ...values) {
  const passed = values.map((value) => (typeof value === "string" ? program.stringToNewUTF8(value) : value));
  const result = program[`_texwrap_${name}`](...passed);
  passed.filter((_, at) => typeof values[at] === "string").forEach((text) => program._free(text));
  return result;
}

function askForFrame() {
  clearTimeout(timer);
  if (isFrameDue) return;
  isFrameDue = true;
  requestAnimationFrame(() => {
    const seconds = call("frame");
    // After a failure, no frame is ever asked for again.
    if (seconds < 0) return;
    isFrameDue = false;
    if (seconds <= 1 / 60) askForFrame();
    else timer = setTimeout(askForFrame, 1000 * seconds);
  });
}

const handlers = {
  async start({ canvas, size, address, link }) {
    Object.assign(host, { canvas, address });
    canvas.addEventListener("webglcontextlost", () => host.tell("failure", "The browser has taken its graphics away."));
    compiled = await WebAssembly.compile(await fetchProgram(size));
    program = await instantiate();
    if (!call("start", link)) throw new Error("");
    host.tell("ready");
  },
  resize({ width, height, pixelRatio }) {
    Object.assign(host.canvas, { width, height });
    host.pixelRatio = pixelRatio;
    call("repaint");
  },
  clipboard: (text) => (host.clipboard = text),
  input: (values) => call(...values),

  // Each file has a `path` within the drop. Those that `open` go to the program, and the rest are there for them.
  async drop({ files, werePicked, spot }) {
    const size = files.reduce((sum, { file }) => sum + file.size, 0);
    if (size > LARGEST_DROP) {
      const name = files.length === 1 ? files[0].file.name : `${files.length} files`;
      const megabytes = (bytes) => `${Math.ceil(bytes / 1e6)} MB`;
      return call(
        "refuse",
        `${name}: ${megabytes(size)} is too large for this page, which takes ${megabytes(LARGEST_DROP)}. The desktop program takes more.`,
      );
    }
    const folder = host.newFolder();
    for (const { file, path, opens } of files) {
      const place = `${folder}/${path}`;
      try {
        const bytes = new Uint8Array(await file.arrayBuffer());
        program.FS.mkdirTree(place.slice(0, place.lastIndexOf("/")));
        program.FS.writeFile(place, bytes, { canOwn: true });
        if (opens) call("arrive", place);
      } catch (error) {
        call("refuse", `${file.name}: cannot be read: ${error.message}`);
      }
    }
    if (files.some(({ path }) => /\.(glb|gltf)$/i.test(path))) spare ??= await instantiate();
    if (spot) call("move", ...spot);
    call("drop", werePicked);
  },
};

// Messages take effect in their order, even where one has to wait.
let last = Promise.resolve();
let hasFailed = false;
onmessage = ({ data: { topic, value } }) => {
  if (topic === "permit") return void (host.permit = exists(value) ? value : "");
  last = last
    .then(async () => {
      if (hasFailed) return;
      await handlers[topic](value);
      if (topic !== "start") askForFrame();
    })
    .catch((error) => {
      hasFailed = true;
      if (error.message) host.tell("failure", error.message);
    });
};
