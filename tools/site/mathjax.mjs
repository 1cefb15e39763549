// Bundles a script that uses MathJax, to standard output. The font keeps the glyphs that formulas are
// written in, which halves the download; MathJax draws any other in a system font, and fetches nothing.
import { build } from "esbuild";
import { pathToFileURL } from "node:url";

const KEPT = [
  [0x20, 0xff], // Latin
  [0x2c6, 0x3c9], // accents and Greek
  [0x2010, 0x2015], // dashes and bars
  [0x2200, 0x22c5], // operators
  [0x210e, 0x210e], // italic h, which Unicode keeps apart from
  [0x1d434, 0x1d467], // the other italic letters
  [0x1d6e2, 0x1d71b], // italic Greek
];
const isKept = (code) => KEPT.some(([first, last]) => first <= code && code <= last);
const ALPHABETS = /mathjax-tex-font.mjs.svg.(normal|bold|italic|fraktur|sans|mono|tex-)[\w-]*\.js$/;

const subset = ({ onLoad }) =>
  onLoad({ filter: ALPHABETS }, async ({ path }) => {
    const [[name, glyphs]] = Object.entries(await import(pathToFileURL(path)));
    const kept = Object.entries(glyphs).filter(([code]) => name === "normal" && isKept(code));
    return { contents: `export const ${name} = ${JSON.stringify(Object.fromEntries(kept))};` };
  });

const { outputFiles } = await build({
  entryPoints: [process.argv[2]],
  bundle: true,
  minify: true,
  alias: { "#default-font/svg/default.js": "@mathjax/mathjax-tex-font/js/svg/default.js" },
  plugins: [{ name: "subset", setup: subset }],
  write: false,
});
process.stdout.write(outputFiles[0].contents);
