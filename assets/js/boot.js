// What must happen before Python runs. This is inlined in the head, ahead of the first paint.
import { download, unpack } from "./archives.js";
import { typesetFormulas } from "./formulas.js";
import { keepOffline } from "./offline.js";

const root = document.documentElement;
const byId = (id) => document.getElementById(id);
const isReady = () => "ready" in root.dataset;
const link = () => new URLSearchParams(location.hash.slice(1));
const urls = JSON.parse(byId("urls").textContent);
const CELLS = ["tp", "fp", "fn", "tn"];

// The HTML holds the example's results. They stay hidden beside any other counts until Python has redrawn them.
function hideExample() {
  if (isReady() || !location.hash.includes("=")) return;
  root.dataset.pending = "link";
  root.dataset.tab = link().get("tab") ?? "calculator";
  root.toggleAttribute("data-embed", link().get("embed") === "1");
  root.dataset.theme = link().get("theme") ?? "auto";
}

function showLinkCounts() {
  if (isReady() || !root.dataset.pending) return;
  const given = link();
  // Python lays the matrix out anew for these.
  if (given.has("vocabulary") || given.has("metrics")) return;
  for (const cell of CELLS.some((cell) => given.has(cell)) ? CELLS : []) {
    byId(cell).value = given.get(cell) ?? "";
    delete typedEarly[cell];
  }
  root.dataset.pending = "results";
}

function fail() {
  if (isReady()) return;
  root.dataset.failed = "";
}

// PyScript opens a database for a feature that is not used here, and throws where storage is refused, as it is
// in many frames. This request never ends, so nothing is stored and nothing is thrown.
IDBFactory.prototype.open = () => ({});

const calculator = download(urls.calculator);
window.installPart = async (name, FS) => unpack(await (name === "calculator" ? calculator : download(urls[name])), FS);

window.typedEarly = {};
addEventListener("input", ({ target }) => {
  if (isReady() || !target.name) return;
  typedEarly[target.name] = target.value;
  root.dataset.pending ??= "results";
});
addEventListener("hashchange", () => (hideExample(), showLinkCounts()));
addEventListener("calculator-parsed", showLinkCounts);
hideExample();

addEventListener("error", ({ target }) => target.localName !== "link" && fail(), true);
addEventListener("unhandledrejection", fail);
// A fault in our own Python must not leave old results looking current.
for (const type of ["error", "unhandledrejection"]) {
  addEventListener(type, ({ error, reason }) => {
    if (!isReady() || (error ?? reason)?.name !== "PythonError") return;
    byId("notice").textContent = "Fourfold met an error of its own, so the results may be out of date. Reload the page.";
  });
}
// PyScript only logs an error in Python, and then reports that it is done.
addEventListener("mpy:done", () => "started" in root.dataset || fail());

new MutationObserver((_, observer) => {
  observer.disconnect();
  typesetFormulas(urls.mathjax);
  // Reading someone's docs should not install anything.
  if (!("embed" in root.dataset)) keepOffline();
}).observe(root, { attributeFilter: ["data-ready"] });
