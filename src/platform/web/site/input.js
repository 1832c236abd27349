// Turns the keyboard, the mouse, a trackpad and fingers into the input of app/exports.cpp.
"use strict";

// What scrolls as far as one notch of a wheel, for each of WheelEvent's units: pixels, lines and pages.
const NOTCH = [100, 3, 0.2];
// The view zooms by this for each notch.
const ZOOM_STEP = 1.12;
const [LEFT, RIGHT, MIDDLE] = [0, 1, 2];

// Letters follow the layout. Digits, and letters that are not Latin, go by their place.
function keyOf({ key, code, shiftKey }) {
  if (/^[a-z]$/i.test(key)) return key.toUpperCase();
  if (/^[-+=\d]$/.test(key)) return key;
  const [, letter, digit] = /^(?:Key(.)|Digit(.))$/.exec(code) ?? [];
  if (digit && !shiftKey) return digit;
  return letter && key.charCodeAt(0) > 127 ? letter : key;
}

function listenToInput({ canvas, keyboard, send, isTyping }) {
  const input = (...values) => send("input", values);
  const type = (text) => [...text].forEach((letter) => input("type", letter.codePointAt(0)));
  // AltGr comes as Control and Alt on Windows, and types letters.
  const hasControl = (event) => (event.ctrlKey || event.metaKey) && !event.getModifierState("AltGraph");
  const hold = (event) => input("hold", hasControl(event), event.shiftKey, event.altKey);
  const moveTo = ({ clientX, clientY }) => input("move", clientX * devicePixelRatio, clientY * devicePixelRatio);

  addEventListener("keydown", (event) => {
    if (event.isComposing || event.target.tagName === "BUTTON") return;
    hold(event);
    const key = keyOf(event);
    // The browser keeps its own keys, and pastes by an event.
    if (hasControl(event) ? !/^([ACEOSXYZ]|Arrow.*|Home|End|Backspace|Delete)$/.test(key) : /^F([2-9]|1.)$/.test(key))
      return;
    if (event.altKey && key.length > 1) return;
    // A touch screen's keyboard names no key, and types into the field.
    if (key === "Unidentified" || key === "Dead" || key === "Process") return;
    event.preventDefault();
    input("key", key);
    if (!hasControl(event) && [...event.key].length === 1) type(event.key);
  });
  addEventListener("keyup", hold);
  addEventListener("blur", () => input("hold", false, false, false));
  addEventListener("paste", (event) => {
    event.preventDefault();
    send("clipboard", event.clipboardData.getData("text/plain"));
    input("hold", true, false, false);
    input("key", "V");
    input("hold", false, false, false);
  });
  const takeTyped = (event) => {
    if (event.isComposing) return;
    if (isTyping()) type(keyboard.value);
    keyboard.value = "";
  };
  keyboard.addEventListener("input", takeTyped);
  keyboard.addEventListener("compositionend", takeTyped);

  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  canvas.addEventListener("mousedown", (event) => event.preventDefault());
  canvas.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      moveTo(event);
      // A pinch on a trackpad comes as small turns of the wheel with Control.
      const notch = event.ctrlKey && Math.abs(event.deltaY) < 50 ? 12 : NOTCH[event.deltaMode];
      input("scroll", -event.deltaX / notch, -event.deltaY / notch);
    },
    { passive: false },
  );

  let buttons = 0;
  // `now` has a bit for each of LEFT, RIGHT and MIDDLE, as PointerEvent's `buttons` does.
  const press = (now) => {
    for (const button of [LEFT, RIGHT, MIDDLE]) {
      if (((now ^ buttons) >> button) & 1) input("button", button, (now >> button) & 1);
    }
    buttons = now;
  };

  // One finger is the left button. Two pan as the middle one does, and zoom by their distance.
  const fingers = new Map();
  let spread = 0;
  const followFingers = (event) => {
    const countBefore = fingers.size;
    if (event.buttons) fingers.set(event.pointerId, event);
    else fingers.delete(event.pointerId);
    if (fingers.size !== countBefore) press(0);
    const [first, second = first] = fingers.values();
    if (!first) return input("leave");
    moveTo({ clientX: (first.clientX + second.clientX) / 2, clientY: (first.clientY + second.clientY) / 2 });
    const distance = Math.hypot(first.clientX - second.clientX, first.clientY - second.clientY);
    if (fingers.size > countBefore) press(1 << (fingers.size === 1 ? LEFT : MIDDLE));
    else if (fingers.size === countBefore && distance > 0 && spread > 0)
      input("scroll", 0, Math.log(distance / spread) / Math.log(ZOOM_STEP));
    spread = distance;
  };

  for (const name of ["pointerdown", "pointermove", "pointerup", "pointercancel"]) {
    canvas.addEventListener(name, (event) => {
      if (name === "pointerdown") canvas.setPointerCapture(event.pointerId);
      if (event.pointerType === "touch") return followFingers(event);
      hold(event);
      moveTo(event);
      press(event.buttons);
    });
  }
  canvas.addEventListener("pointerleave", () => input("leave"));
}
