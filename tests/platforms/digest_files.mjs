// node digest_files.mjs MODULE WAY LOG...: digest_files.c for a wasm32 module, which gets no imports.
import { readFileSync } from "node:fs";

const [moduleFile, way, ...logs] = process.argv.slice(2);
const { instance } = await WebAssembly.instantiate(readFileSync(moduleFile), {});
const { memory, digest_bytes } =
  /** @type {{memory: WebAssembly.Memory, digest_bytes: Function}} */ (instance.exports);
const PAGE = 65536;
const line = memory.grow(1 + 256) * PAGE;
const input = line + PAGE;
const bytes = Buffer.from(memory.buffer);
const textAt = (address) => bytes.toString("latin1", address, bytes.indexOf(0, address));

let path;
for (const log of logs) {
  path = digest_bytes(input, readFileSync(log).copy(bytes, input), Number(way), line);
  process.stdout.write(textAt(line));
}
console.error(textAt(path));
