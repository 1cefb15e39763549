// For the build: takes FORMULAS, a list of TeX that the build declares, and prints the formulas with the glyphs that they share.
import { typesetter } from "./typeset.js";

const { typeset, glyphs } = typesetter("global");
const formulas = FORMULAS.map(typeset);
console.log(JSON.stringify({ formulas, glyphs: glyphs() }));
