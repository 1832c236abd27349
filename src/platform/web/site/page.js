// The page's side: it starts the worker, shows its progress, and does what only a page may.
"use strict";

// Work that ends sooner than this many milliseconds is not shown.
const WORTH_SHOWING = 300;
// The least room, in points, in which the panels fit. A smaller screen gets smaller points.
const LEAST_ROOM = { width: 820, height: 480 };

const [canvas, status, message, bar, button, picker, keyboard] = [
  "canvas",
  "#status",
  "#message",
  "progress",
  "button",
  "#picker",
  "#keyboard",
].map((selector) => document.querySelector(selector));
const worker = new Worker("worker.js");
const send = (topic, value, transfer = []) => worker.postMessage({ topic, value }, transfer);
let permit = "";
let showing = 0;
let hasFailed = false;
let isTyping = false;

function show(text, action, onClick) {
  message.textContent = text;
  button.textContent = action;
  button.onclick = onClick;
  button.hidden = status.hidden = false;
}

function fail(text) {
  clearTimeout(showing);
  hasFailed = bar.hidden = true;
  show(`texwrap cannot go on. ${text}`, "Start again", () => location.reload());
}

function renewPermit() {
  URL.revokeObjectURL(permit);
  send("permit", (permit = URL.createObjectURL(new Blob())));
}

function rest() {
  clearTimeout(showing);
  status.hidden = !hasFailed;
}

// What the worker tells.
const topics = {
  ready: rest,
  rest,
  failure: fail,
  work() {
    bar.removeAttribute("value");
    showing = setTimeout(show, WORTH_SHOWING, "Working", "Cancel", renewPermit);
  },
  progress: (fraction) => (bar.value = fraction),
  message: (text) => (document.querySelector("#latest").textContent = text),
  title: (text) => (document.title = text),
  cursor: (name) => (canvas.style.cursor = name),
  typing(isWanted) {
    isTyping = Boolean(isWanted);
    // Only a focused field brings up the keyboard of a touch screen, or an input method.
    (isTyping ? keyboard : canvas).focus({ preventScroll: true });
  },
  copy(text) {
    // Pages that come over plain HTTP have only the old way.
    if (navigator.clipboard) return navigator.clipboard.writeText(text);
    keyboard.value = text;
    keyboard.select();
    document.execCommand("copy");
    keyboard.value = "";
    topics.typing(isTyping);
  },
  pick(extensions) {
    picker.accept = extensions;
    picker.click();
  },
  download(file) {
    const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: file.name });
    link.click();
    setTimeout(URL.revokeObjectURL, 60_000, link.href);
  },
};

function resize() {
  const { width, height } = canvas.getBoundingClientRect();
  const shrinking = Math.min(1, width / LEAST_ROOM.width, height / LEAST_ROOM.height);
  const pixels = (length) => Math.max(1, Math.round(length * devicePixelRatio));
  send("resize", {
    width: pixels(width),
    height: pixels(height),
    pixelRatio: Math.max(0.5, devicePixelRatio * shrinking),
  });
}

// A window that moves to another screen keeps its size, but not its pixel ratio.
function followPixelRatio() {
  resize();
  matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", followPixelRatio, { once: true });
}

// The files in and below a dropped entry. Those of a folder's top open, if they are a mesh or a scene.
async function filesIn(entry, depth = 0) {
  if (entry.isFile) {
    const opens =
      depth === 0 || (depth === 1 && /\.(texwrap|obj|x|stl|ply|gltf|glb|3mf|fbx|dae|3ds)$/i.test(entry.name));
    return [{ file: await new Promise((...ends) => entry.file(...ends)), path: entry.fullPath.slice(1), opens }];
  }
  const reader = entry.createReader();
  const files = [];
  for (let some; (some = await new Promise((...ends) => reader.readEntries(...ends))).length > 0; ) {
    for (const inner of some) files.push(...(await filesIn(inner, depth + 1)));
  }
  return files;
}

const loose = (files) => [...files].map((file) => ({ file, path: file.name, opens: true }));

addEventListener("dragover", (event) => event.preventDefault());
async function takeDrop(event) {
  event.preventDefault();
  const spot = [event.clientX * devicePixelRatio, event.clientY * devicePixelRatio];
  const entries = [...event.dataTransfer.items].map((item) => item.webkitGetAsEntry()).filter(Boolean);
  const files = entries.some((entry) => entry.isDirectory)
    ? (await Promise.all(entries.map((entry) => filesIn(entry)))).flat()
    : loose(event.dataTransfer.files);
  send("drop", { files, werePicked: false, spot });
}
addEventListener("drop", takeDrop, { capture: true });
picker.onchange = () => {
  send("drop", { files: loose(picker.files), werePicked: true });
  picker.value = "";
};
// The title starts with a star while there are unsaved changes.
addEventListener("beforeunload", (event) => document.title.startsWith("*") && !hasFailed && event.preventDefault());
addEventListener("hashchange", () => location.reload());

worker.onmessage = ({ data }) => topics[data.topic](data.value);
worker.onerror = (event) => fail(event.message ?? "Its files could not be loaded.");
if (canvas.transferControlToOffscreen) {
  const surface = canvas.transferControlToOffscreen();
  const link = location.search + location.hash;
  send(
    "start",
    { canvas: surface, size: Number(canvas.dataset.programSize), address: location.origin + location.pathname, link },
    [surface],
  );
  renewPermit();
  followPixelRatio();
  new ResizeObserver(resize).observe(canvas);
  listenToInput({ canvas, keyboard, send, isTyping: () => isTyping });
  canvas.focus();
} else {
  fail("This browser is too old: it has no OffscreenCanvas.");
}
