// TeX to SVG, with MathML beside it for screen readers. The build and the formula worker both use this.
import { MathJaxTexFont } from "@mathjax/mathjax-tex-font/js/svg.js";
import { liteAdaptor } from "@mathjax/src/js/adaptors/liteAdaptor.js";
import { STATE } from "@mathjax/src/js/core/MathItem.js";
import { SerializedMmlVisitor } from "@mathjax/src/js/core/MmlTree/SerializedMmlVisitor.js";
import { RegisterHTMLHandler } from "@mathjax/src/js/handlers/html.js";
import { TeX } from "@mathjax/src/js/input/tex.js";
import "@mathjax/src/js/input/tex/base/BaseConfiguration.js";
import "@mathjax/src/js/input/tex/html/HtmlConfiguration.js";
import { mathjax } from "@mathjax/src/js/mathjax.js";
import { SVG } from "@mathjax/src/js/output/svg.js";

// Notes on the TeX source and the MathML tree: half of the markup, and nothing reads them.
const NOTES = / data-(latex|latex-item|mml-node|mjx-texclass|semantic-\w+)="[^"]*"/g;

export function typesetter(fontCache) {
  const adaptor = liteAdaptor();
  RegisterHTMLHandler(adaptor);
  const svg = new SVG({ fontData: MathJaxTexFont, fontCache, useXlink: false, linebreaks: { inline: false } });
  const formatError = (_, error) => {
    throw new Error(error.message);
  };
  const document = mathjax.document("", {
    InputJax: new TeX({ packages: ["base", "html"], formatError }),
    OutputJax: svg,
  });
  const visitor = new SerializedMmlVisitor();
  return {
    typeset(tex) {
      const picture = adaptor.innerHTML(document.convert(tex)).replace('role="img"', 'aria-hidden="true"');
      const mathml = visitor.visitTree(document.convert(tex, { end: STATE.CONVERT })).replace(/\n */g, "");
      const spoken = `<mjx-assistive-mml>${mathml}</mjx-assistive-mml>`;
      return `<mjx-container class="MathJax" jax="SVG">${picture}${spoken}</mjx-container>`.replace(NOTES, "");
    },
    glyphs: () => adaptor.outerHTML(svg.fontCache.getCache()),
  };
}
