// Runs trfkit under Pyodide. Everything that it loads comes from the page itself.

/** @import { Request, Reply } from "./messages.js" */
/** @import { PyodideAPI } from "pyodide" */

const RUNTIME = "https://runtime.invalid/"; // only a name for the parts: see `start`

/** A part of the page, which is gzipped and in base64. @param {string} text */
function unpack(text) {
  // @ts-expect-error: TypeScript does not know fromBase64 yet, and neither do older browsers.
  const quickly = Uint8Array.fromBase64?.(text);
  const bytes = quickly ?? Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream, { headers: { "Content-Type": "application/wasm" } });
}

/** @param {string} text */
async function importPart(text) {
  const source = await unpack(text).text();
  return import(URL.createObjectURL(new Blob([source], { type: "text/javascript" })));
}

/** Write the packages: a line with each file's path and size, then their contents.
 * @param {PyodideAPI["FS"]} FS @param {Uint8Array} archive */
function install(FS, archive) {
  let at = archive.indexOf(10) + 1;
  for (const [path, size] of JSON.parse(new TextDecoder().decode(archive.subarray(0, at)))) {
    FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    FS.writeFile(path, archive.subarray(at, at + size));
    at += size;
  }
}

/** @param {Record<string, string>} parts @param {File[][]} earlier drops to take again */
async function start(parts, earlier) {
  globalThis.fetch = async (url) => unpack(parts[String(url).replace(RUNTIME, "")]);
  const [{ loadPyodide }, runtime, packages] = await Promise.all([
    importPart(parts["pyodide.mjs"]),
    importPart(parts["pyodide.asm.mjs"]),
    unpack(parts.packages).arrayBuffer(),
  ]);
  /** @type {PyodideAPI} */
  const pyodide = await loadPyodide({
    indexURL: RUNTIME,
    createPyodideModule: runtime.default,
    lockFileContents: await unpack(parts["pyodide-lock.json"]).text(),
    env: { PYTHONPATH: "/packages" },
    /** @param {PyodideAPI["FS"]} FS */
    fsInit: async (FS) => install(FS, new Uint8Array(packages)),
  });
  const session = pyodide.pyimport("trfkit.web.session").Session(
    /** @param {number} done @param {number} total */
    (done, total) => postMessage({ done, total }),
  );
  let drops = 0;

  /** Python reads the files where they are, so a rating list is never in memory whole.
   * @param {File[]} files @returns {string} */
  function take(files) {
    const folder = `/drops/${drops++}`;
    pyodide.FS.mkdirTree(folder);
    // @ts-expect-error: Pyodide's types leave this file system out.
    pyodide.FS.mount(pyodide.FS.filesystems.WORKERFS, { files }, folder);
    return session.take(folder);
  }

  /** @param {string} address @returns {Reply} */
  function answer(address) {
    const proxy = session.answer(address);
    const reply = proxy.toJs({ dict_converter: Object.fromEntries });
    proxy.destroy();
    return reply;
  }

  earlier.forEach(take);
  return { take, answer };
}

// A request may come before the parts, while the page is still loading.
/** @type {PromiseWithResolvers<Awaited<ReturnType<typeof start>>>} */
const running = Promise.withResolvers();

/** @param {MessageEvent<Request>} event */
globalThis.onmessage = async ({ data: request, ports: [port] }) => {
  if ("parts" in request) return running.resolve(start(request.parts, request.drops));
  try {
    const { take, answer } = await running.promise;
    port.postMessage("drop" in request ? { address: take(request.drop) } : answer(request.address));
  } catch (error) {
    port.postMessage({ failure: String(error).trim().split("\n").at(-1) });
  }
};
