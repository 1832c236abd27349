// Serves build/web/site as a plain static host would, and works it in Chromium as a user does.
"use strict";
const assert = require("node:assert/strict");
const { execFileSync } = require("node:child_process");
const fs = require("node:fs");
const http = require("node:http");
const path = require("node:path");
const { chromium } = require("playwright-core");

const root = path.resolve(__dirname, "../..");
const site = path.join(root, "build/web/site");
const FOLDER = "/some/class/";

// With no special header, and no type for WebAssembly.
function serve(request, response) {
  const name = new URL(request.url, "http://any").pathname.slice(FOLDER.length) || "index.html";
  if (!fs.readdirSync(site).includes(name)) return response.writeHead(404).end();
  const type = { ".html": "text/html", ".css": "text/css", ".js": "text/javascript" }[path.extname(name)];
  response.writeHead(200, type && { "Content-Type": type }).end(fs.readFileSync(path.join(site, name)));
}

class Visit {
  constructor(page) {
    this.page = page;
  }

  titleBecomes(title) {
    return this.page.waitForFunction((wanted) => document.title === `${wanted} - texwrap`, title);
  }
  says(text) {
    return this.page.locator("#latest", { hasText: text }).waitFor();
  }

  // Each is a path, or a name and its content.
  async drop(...files) {
    const entries = files.map((file) => (Array.isArray(file) ? file : [path.basename(file), fs.readFileSync(file)]));
    await this.page.evaluate(
      (encoded) => {
        const dataTransfer = new DataTransfer();
        for (const [name, text] of encoded) {
          const letters = atob(text);
          const bytes = new Uint8Array(letters.length).map((_, at) => letters.charCodeAt(at));
          dataTransfer.items.add(new File([bytes], name));
        }
        document.querySelector("canvas").dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
      },
      entries.map(([name, content]) => [name, Buffer.from(content).toString("base64")]),
    );
  }

  // The canvas's pixels, once two looks in a row agree and, if `before` is given, differ from that.
  async picture(before) {
    for (let last = null, tries = 0; tries < 200; ++tries) {
      await this.page.waitForTimeout(250);
      const now = await this.page.evaluate(() => document.querySelector("canvas").toDataURL());
      if (now === last && now !== before) return now;
      last = now;
    }
    assert.fail("the picture did not come to rest, or did not change");
  }

  // Presses the keys that open a dialog, and types the name into it.
  async download(keys, name) {
    const arrival = this.page.waitForEvent("download");
    await this.page.keyboard.press(keys);
    await this.page.locator("#keyboard:focus").waitFor();
    await this.page.keyboard.type(`${name}\n`);
    const download = await arrival;
    return { name: download.suggestedFilename(), path: await download.path() };
  }
}

class Browser {
  async start() {
    this.server = http.createServer(serve);
    await new Promise((resolve) => this.server.listen(0, "127.0.0.1", resolve));
    this.address = `http://127.0.0.1:${this.server.address().port}${FOLDER}`;
    this.chromium = await chromium.launch({
      executablePath:
        process.env.TEXWRAP_CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"]).toString().trim(),
      args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"],
    });
  }
  async stop() {
    await this.chromium?.close();
    this.server.close();
  }

  // Fails if the page meanwhile has an error, of WebGL too, or asks for anything but its own files.
  async visit(link, work, options = {}) {
    const context = await this.chromium.newContext({
      viewport: { width: 1024, height: 640 },
      permissions: ["clipboard-read", "clipboard-write"],
      ...options,
    });
    context.setDefaultTimeout(60_000);
    const complaints = [];
    context.on("request", (request) => {
      const isOwn = request.url().startsWith(this.address) || request.url().startsWith("blob:");
      if (!isOwn || request.method() !== "GET") complaints.push(request.url());
    });
    const page = await context.newPage();
    page.on("pageerror", (error) => complaints.push(error.message));
    page.on(
      "console",
      (message) => /GL_INVALID|WebGL: |Content Security/.test(message.text()) && complaints.push(message.text()),
    );
    try {
      await page.goto(this.address + link);
      await page.waitForFunction(() => document.title.endsWith(" - texwrap"));
      await work(new Visit(page));
      assert.deepEqual(complaints, []);
    } finally {
      await context.close();
    }
  }
}

module.exports = { Browser, root, site };
