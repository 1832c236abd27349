// Prints every error and warning that the Khronos validator finds in the glTF files of a folder, then their count.
const fs = require("fs");
const path = require("path");
const validator = require(path.resolve(process.env.TEXWRAP_GLTF_VALIDATOR, "gltf-validator"));

const folder = process.argv[2];
const read = (name) => new Uint8Array(fs.readFileSync(path.join(folder, name)));
const WARNING = 1;

async function main() {
  const names = fs.readdirSync(folder).filter((name) => /\.(glb|gltf)$/.test(name));
  for (const name of names) {
    const report = await validator.validateBytes(read(name), {
      externalResourceFunction: async (uri) => read(decodeURIComponent(uri)),
    });
    for (const issue of report.issues.messages) {
      if (issue.severity <= WARNING) console.log(name, issue.code, issue.pointer, issue.message);
    }
  }
  console.log(`${names.length} files`);
}

main();
