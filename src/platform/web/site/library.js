// The functions of platform/web_host.hpp, which Emscripten links in. They pass on to `host` in worker.js.
addToLibrary({
  $keptText__deps: ["$stringToNewUTF8", "free"],
  $keptText: (text) => {
    _free(keptText.pointer ?? 0);
    return (keptText.pointer = stringToNewUTF8(text));
  },

  host_open_canvas__deps: ["$GL"],
  host_open_canvas: () => {
    const context = GL.createContext(Module.host.canvas, {
      majorVersion: 2,
      alpha: false,
      antialias: false,
      depth: false,
      enableExtensionsByDefault: true,
    });
    return context && GL.makeContextCurrent(context);
  },
  host_canvas_width: () => Module.host.canvas.width,
  host_canvas_height: () => Module.host.canvas.height,
  host_pixel_ratio: () => Module.host.pixelRatio,

  host_tell: (topic, text) => Module.host.tell(UTF8ToString(topic), UTF8ToString(text)),
  host_download: (path) => Module.host.download(UTF8ToString(path)),
  host_address__deps: ["$keptText"],
  host_address: () => keptText(Module.host.address),
  host_clipboard__deps: ["$keptText"],
  host_clipboard: () => keptText(Module.host.clipboard),
  host_new_folder__deps: ["$keptText"],
  host_new_folder: () => keptText(Module.host.newFolder()),

  host_begin_work: () => Module.host.beginWork(),
  host_report: (fraction) => Module.host.report(fraction),
  host_end_work: () => Module.host.tell("rest"),

  host_ask_spare: (request, size) => {
    Module.answer = Module.host.askSpare(HEAPU8.subarray(request, request + size));
    return Module.answer?.length ?? -1;
  },
  host_take_answer: (into) => {
    HEAPU8.set(Module.answer, into);
    Module.answer = null;
  },
});
