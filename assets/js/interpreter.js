// What PyScript loads in the worker: Pyodide, with its downloads side by side, counted and checked.
// The build defines FILES, as {name: [url, bytes]}, and LOCK.
import { loadPyodide as loadStock } from "pyodide";
import createPyodideModule from "pyodide/pyodide.asm.mjs";
import { download, unpack } from "./archives.js";

export { version } from "pyodide";

const address = (name) => new URL(FILES[name][0], import.meta.url).href;
const plainFetch = fetch;
let [received, expected] = [0, 0];

async function count(response) {
  if (!response.ok) throw new Error(response.statusText);
  const reader = response.body.getReader();
  for (let chunk; !(chunk = await reader.read()).done; ) {
    const before = Math.floor((100 * received) / expected);
    received += chunk.value.length;
    if (Math.floor((100 * received) / expected) > before) postMessage(`download ${received / expected}`);
  }
  if (received === expected) [received, expected] = [0, 0];
}

// Pyodide only logs a failed download, and then waits for ever. The page ends this worker instead.
function lost() {
  postMessage("unreachable");
  return new Promise(() => {});
}

self.fetch = (url, options) => {
  const name = Object.keys(FILES).find((name) => address(name) === String(url));
  if (!name) return plainFetch(url, options);
  expected += FILES[name][1];
  return plainFetch(url, options).then((response) => (count(response.clone()).catch(lost), response), lost);
};

// A crash in WebAssembly leaves the page's call unanswered.
addEventListener("unhandledrejection", () => postMessage("died"));

const downloads = {};
const start = (name) => (downloads[name] ??= download(address(name)).catch(lost));

export async function loadPyodide(options) {
  // The address's fragment lists the libraries that are sure to be needed.
  ["fourfold", ...new URL(import.meta.url).hash.slice(1).split(",").filter(Boolean)].forEach(start);
  const pyodide = await loadStock({
    ...options,
    createPyodideModule,
    // As the bytecode was compiled. NumPy then skips building its documentation.
    env: { PYTHONOPTIMIZE: "2" },
    indexURL: new URL(".", address("wasm")).href,
    stdLibURL: address("standard"),
    lockFileContents: LOCK,
  });
  const [folder] = pyodide.pyimport("site").getsitepackages();
  const sitePackages = {
    mkdirTree: (path) => pyodide.FS.mkdirTree(folder + path),
    writeFile: (path, content) => pyodide.FS.writeFile(folder + path, content, { canOwn: true }),
  };
  async function install(name) {
    unpack(await start(name), sitePackages);
    // An ordinary CSV file may need these, so they are stored now for a later visit offline.
    for (const later of name === "arro3" ? ["arro3.compute", "chardet"] : []) {
      plainFetch(address(later), { priority: "low" }).catch(() => {});
    }
  }
  pyodide.registerJsModule("_packs", { install, has: (name) => name in FILES });
  await install("fourfold");
  return pyodide;
}
