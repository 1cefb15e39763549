// Starts PyScript. The page talks to the browser through `js` alone, and compiling PyScript's own Python package
// is a tenth of a cached start, so an empty module stands in for that.
import { hooks } from "../../node_modules/@pyscript/core/dist/core.js";
import { workerStarter } from "./worker-start.js";

// In its first microtask, PyScript begins to search all new markup for scripts. Ours has none, and the search is
// a tenth of each redraw.
const { observe } = MutationObserver.prototype;
MutationObserver.prototype.observe = () => {};
queueMicrotask(() => (MutationObserver.prototype.observe = observe));

window.workerStarter = workerStarter;

// Start-up lets the browser answer between its steps, so that a slow phone takes keys throughout.
window.breathe = () => window.scheduler?.yield?.() ?? new Promise((resolve) => setTimeout(resolve));

hooks.main.onReady.add(({ interpreter }) => (interpreter.registerJsModule("pyscript", {}), breathe()));
