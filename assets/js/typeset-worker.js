// MathJax runs in a worker, so that neither loading it nor typesetting ever holds up a keystroke.
import { typesetter } from "./typeset.js";

const { typeset } = typesetter("none");
self.onmessage = ({ data }) => self.postMessage(data.map((tex) => tex && typeset(tex)));
