// Stock Pyodide with NumPy in a bare worker, without even PyScript's start-up to pay for.
import { loadPyodide } from "./pyodide/pyodide.mjs";

const pyodide = await loadPyodide();
await pyodide.loadPackage(new URL(new URL(location).searchParams.get("wheel"), location).href);
pyodide.runPython("import numpy");
postMessage("ready");
