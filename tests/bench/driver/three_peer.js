// Usage: node three_peer.js NODE_MODULES rewrap MESH.ply TYPE RUNS
// Times three.js's DecalGeometry on the label and the path of rewrap_bench.cpp, and prints the best in milliseconds.
const { readFileSync } = require("node:fs");
const { pathToFileURL } = require("node:url");

async function main([modules, , file, , runs]) {
  const load = (name) => import(pathToFileURL(`${modules}/three/${name}`));
  const three = await load("build/three.module.js");
  const { PLYLoader } = await load("examples/jsm/loaders/PLYLoader.js");
  const { DecalGeometry } = await load("examples/jsm/geometries/DecalGeometry.js");

  const geometry = new PLYLoader().parse(new Uint8Array(readFileSync(file)).buffer);
  geometry.computeVertexNormals();
  geometry.computeBoundingBox();
  const mesh = new three.Mesh(geometry);
  const size = geometry.boundingBox.getSize(new three.Vector3());
  let best = Infinity;
  for (let turn = 1; turn <= Number(runs); ++turn) {
    const eye = new three.Vector3(0.2 * Math.sin(turn), 0.2 * Math.cos(1.3 * turn), 1).multiply(size);
    eye.add(geometry.boundingBox.getCenter(new three.Vector3()));
    const [hit] = new three.Raycaster(eye, new three.Vector3(0, 0, -1)).intersectObject(mesh);
    const projector = new three.Object3D();
    projector.lookAt(hit.face.normal);
    const start = performance.now();
    const decal = new DecalGeometry(mesh, hit.point, projector.rotation, new three.Vector3().setScalar(size.x / 4));
    best = Math.min(best, performance.now() - start);
    if (decal.attributes.position.count === 0) throw new Error("the decal is empty");
  }
  console.log("best_ms", best);
}

main(process.argv.slice(2));
