// Starts PyScript. The page talks to the browser through `js` alone, and compiling PyScript's own Python package
// is a tenth of a cached start, so an empty module stands in for that.
import { hooks } from "../../node_modules/@pyscript/core/dist/core.js";

hooks.main.onReady.add(({ interpreter }) => (interpreter.registerJsModule("pyscript", {}), breathe()));
