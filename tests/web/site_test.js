"use strict";
const assert = require("node:assert/strict");
const { execFileSync } = require("node:child_process");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const { after, before, test } = require("node:test");
const zlib = require("node:zlib");
const { Browser, root, site } = require("./browser.js");

const browser = new Browser();
const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "texwrap-test-"));
const sample = (name) => path.join(root, name);
const inScratch = (name) => path.join(scratch, name);
const desktop = (...words) =>
  execFileSync(sample("build/release/texwrap"), words, { cwd: scratch, stdio: "pipe" }).toString();
const sceneLink = (text) => `#scene=${encodeURIComponent(`version = 1\n${text}`)}`;
const STILL = sceneLink("[view]\nturning = false");

before(() => browser.start());
after(async () => {
  await browser.stop();
  fs.rmSync(scratch, { recursive: true });
});

test("the site is at most 8 MB compressed", () => {
  const sizes = fs.readdirSync(site).map((name) => zlib.gzipSync(fs.readFileSync(path.join(site, name))).length);
  assert.ok(sizes.reduce((sum, size) => sum + size) <= 8e6);
});

test("it takes keys from the start, and follows the page's size and pixel ratio", () =>
  browser.visit(
    "",
    async (user) => {
      await user.titleBecomes("teapot + grid");
      await user.page.keyboard.press("Space");
      const halted = await user.picture();
      await user.page.keyboard.press("Space");
      const stepped = await user.picture(halted);
      await user.page.keyboard.press("Backspace");
      assert.ok((await user.picture(stepped)) === halted);
      await user.page.setViewportSize({ width: 900, height: 500 });
      await user.page.waitForFunction(() => document.querySelector("canvas").width === 1350);
    },
    { deviceScaleFactor: 1.5 },
  ));

test("dropped files are exported with the desktop's bytes, and side files come in a ZIP", () =>
  browser.visit(STILL, async (user) => {
    const files = [sample("assets/meshes/vase.obj"), sample("tests/data/bitmaps/baseline.jpg")];
    await user.drop(...files);
    await user.titleBecomes("vase.obj + baseline.jpg");
    desktop("export", ...files, "-o", "vase.glb");
    const glb = await user.download("Control+e", "vase.glb");
    assert.equal(glb.name, "vase.glb");
    assert.ok(fs.readFileSync(glb.path).equals(fs.readFileSync(inScratch("vase.glb"))));

    const zip = await user.download("Control+e", "vase.obj");
    assert.equal(zip.name, "vase.zip");
    desktop("export", ...files, "-o", "vase.obj");
    for (const name of ["vase.obj", "vase.mtl", "vase-baseline.jpg"]) {
      assert.ok(execFileSync("unzip", ["-p", zip.path, name]).equals(fs.readFileSync(inScratch(name))), name);
    }
  }));

test("an OBJ opens with its materials, and a saved scene opens with its files", () =>
  browser.visit(STILL, async (user) => {
    desktop("export", "builtin:house", "builtin:bricks", "-o", "house.obj");
    const files = ["house.obj", "house.mtl", "house-bricks.png"].map(inScratch);
    await user.drop(...files);
    await user.titleBecomes("house.obj");
    const scene = await user.download("Control+s", "own");
    assert.equal(scene.name, "own.texwrap");
    fs.copyFileSync(scene.path, inScratch(scene.name));
    assert.match(desktop("info", scene.name), /house-bricks.png/);
    await user.drop(inScratch(scene.name), ...files);
    const glb = await user.download("Control+e", "again.glb");
    assert.ok(fs.readFileSync(glb.path).includes("house-bricks.png"));
  }));

test("the browser's own dialog picks files", () =>
  browser.visit(STILL, async (user) => {
    const choice = user.page.waitForEvent("filechooser");
    await user.page.keyboard.press("Control+o");
    await (await choice).setFiles(sample("tests/data/meshes/pyramid_draco.glb"));
    await user.page.waitForFunction(() => document.title.startsWith("pyramid_draco.glb"));
  }));

test("a link opens a lesson", () => browser.visit("?lesson=globe", (user) => user.titleBecomes("sphere + world")));

test("Copy link shares a scene, and a call goes through the clipboard", () =>
  browser.visit(sceneLink('mesh = "builtin:mug"\n[[wrap]]\ntype = "torus"\n[view]\nturning = false'), async (user) => {
    const clipboard = () => user.page.evaluate(() => navigator.clipboard.readText());
    const shown = await user.picture();
    await user.page.mouse.click(28, 12);
    await user.picture(shown);
    await user.page.mouse.click(60, 234);
    await user.says("Copied");
    const link = await clipboard();
    assert.ok(
      link.startsWith(`${browser.address}#scene=`) && decodeURIComponent(link).includes('type = "torus"'),
      link,
    );
    await browser.visit(link.slice(browser.address.length), (other) => other.titleBecomes("mug + grid"));

    await user.page.evaluate(() =>
      navigator.clipboard.writeText("CreateWrap(D3DRMWRAP_FLAT, NULL, 0,0,0, 0,0,1, 0,1,0, 0,0, 7,9, &wrap)"),
    );
    const plain = await user.picture();
    await user.page.keyboard.press("Control+v");
    await user.picture(plain);
    await user.page.mouse.click(706, 434);
    await user.titleBecomes("*mug + grid");
    assert.match(fs.readFileSync((await user.download("Control+s", "call")).path, "utf8"), /texture-scale = .7, 9./);
  }));

test("text in a link is only data", () =>
  browser.visit(`?lesson=${encodeURIComponent("<img src=x onerror=alert(1)>")}`, async (user) => {
    await user.says("<img src=x onerror=alert(1)>: there is no such lesson");
    assert.equal(await user.page.locator("img").count(), 0);
  }));

test("a bad file is named with its cause, and the scene stays", () =>
  browser.visit(STILL, async (user) => {
    await user.drop(["cut.obj", "v 0 0 0\nf 1 2 9\n"]);
    await user.says(/^cut.obj: line 2: /);
    await user.drop(sample("tests/data/meshes/pyramid.fbx"));
    await user.says("pyramid.fbx: FBX files open only in the desktop program");
    const packed = fs.readFileSync(sample("tests/data/meshes/pyramid_draco.glb"), "latin1");
    await user.drop(["bad.glb", Buffer.from(packed.replace("DRACO", "DRECO"), "latin1")]);
    await user.says(/^bad.glb: .*Draco/);
    await user.page.evaluate(() => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File(Array(600).fill(new Blob([new Uint8Array(1e6)])), "huge.stl"));
      dispatchEvent(new DragEvent("drop", { dataTransfer }));
    });
    await user.says("huge.stl: 600 MB is too large");
    assert.equal(await user.page.title(), "teapot + grid - texwrap");
  }));

test("every kind of shader and pass draws", () =>
  browser.visit(STILL, async (user) => {
    const views = [
      'wireframe = true\noverlay = "stretch"',
      "per-pixel = true\nsolid = true\nmipmap-tint = true",
      'effect = "marble"',
      'effect = "wood"',
      'effect = "bump"',
      'view = "uv"',
      'view = "compare"',
    ];
    const maps = ["normal", "roughness", "metallic", "occlusion"]
      .map((slot) => `${slot}-map = "builtin:bricks"`)
      .join("\n");
    const scenes = [
      ...views.map((view) => ["", view]),
      [`bitmap = "builtin:leaf"\nlabel = true\n${maps}`, ""],
      [`bitmap = "builtin:bricks"\ntype = "triplanar"\n${maps}`, ""],
    ];
    let shown = await user.picture();
    for (const [at, [wrap, view]] of scenes.entries()) {
      await user.drop([
        `${at}.texwrap`,
        `version = 1\nmesh = "builtin:mug"\n[[wrap]]\n${wrap}\n[view]\nturning = false\n${view}`,
      ]);
      await user.page.waitForFunction((start) => document.title.startsWith(start), `${at}.texwrap`);
      shown = await user.picture(shown);
      assert.equal(await user.page.locator("#latest").textContent(), "", view);
    }
  }));

test("one finger orbits, and two zoom", () =>
  browser.visit(
    STILL,
    async (user) => {
      const device = await user.page.context().newCDPSession(user.page);
      const touch = (type, ...xs) =>
        device.send("Input.dispatchTouchEvent", { type, touchPoints: xs.map((x, id) => ({ x, y: 300, id })) });
      for (const [from, to] of [
        [[600], [700]],
        [
          [600, 700],
          [550, 750],
        ],
      ]) {
        const shown = await user.picture();
        await touch("touchStart", ...from);
        await touch("touchMove", ...to);
        await touch("touchEnd");
        await user.picture(shown);
      }
      const saved = fs.readFileSync((await user.download("Control+s", "touched")).path, "utf8");
      assert.match(saved, /orbit = .-40, 0./);
      assert.ok(Math.abs(/zoom = (.*)/.exec(saved)[1] - 2) < 0.01, saved);
    },
    { hasTouch: true },
  ));

test("long work shows its progress, leaves the page running, and can be cancelled", () =>
  browser.visit(STILL, async (user) => {
    const scene =
      'version = 1\nmesh = "builtin:cube"\n[[wrap]]\ntype = "sphere"\nrefine = 0.002\n[view]\nturning = false';
    await user.drop(["slow.texwrap", scene]);
    const cancel = async () => {
      await user.page.locator("#status:has-text('Working') progress[value]").waitFor();
      await user.page.getByRole("button", { name: "Cancel" }).click();
      await user.page.locator("#status").waitFor({ state: "hidden" });
    };
    await cancel();
    await user.titleBecomes("slow.texwrap: cube + grid");
    await user.page.keyboard.press("Control+e");
    await user.page.locator("#keyboard:focus").waitFor();
    await user.page.keyboard.press("Enter");
    await cancel();
    await user.says("The export was cancelled");
  }));
