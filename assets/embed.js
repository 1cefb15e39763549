// <fourfold-calculator>: the page in a frame that sizes itself and follows its host's theme.
const SITE = new URL(".", import.meta.url).href;
const NOT_A_KEY = /^(class|tabindex|sandbox|markdown|theme|embed)$|^(data-|aria-|_)/;
const THEME_MARKERS = {
  dark: '[data-theme="dark"],[data-bs-theme="dark"],[data-md-color-scheme="slate"],.quarto-dark',
  light: '[data-theme="light"],[data-bs-theme="light"],[data-md-color-scheme="default"],.quarto-light',
};
const TALLEST = 20000;

class Calculator extends HTMLElement {
  #frame;
  #listening;
  #link;
  #started = false;

  constructor() {
    super();
    this.attachShadow({ mode: "open" });
  }

  connectedCallback() {
    const frame = (this.#frame = document.createElement("iframe"));
    // Styles set from script pass a host's Content-Security-Policy. The transition gives an event
    // whenever the host's text changes colour, however its theme is switched.
    frame.style.cssText = "display:block;width:100%;height:24rem;border:0;transition:color 1ms";
    frame.title = this.title || "Confusion matrix calculator";
    frame.referrerPolicy = "no-referrer";
    if (this.hasAttribute("sandbox")) frame.sandbox = this.getAttribute("sandbox");
    const style = new CSSStyleSheet();
    style.replaceSync(":host{display:block;margin:1em 0}:host([hidden]){display:none}");
    this.shadowRoot.adoptedStyleSheets = [style];
    this.shadowRoot.replaceChildren(frame);

    const near = new IntersectionObserver((entries) => entries.some((entry) => entry.isIntersecting) && load(), {
      rootMargin: "400px",
    });
    const load = () => {
      near.disconnect();
      this.#link = this.#keys();
      // Navigating a frame that is in the document could add to the host's history.
      frame.remove();
      frame.src = `${SITE}#${this.#link}&theme=${(frame.style.colorScheme = this.#theme())}`;
      this.shadowRoot.append(frame);
    };
    near.observe(this);

    const changes = new MutationObserver(() => this.#update());
    for (const node of [this, document.documentElement, document.body]) changes.observe(node, { attributes: true });
    frame.ontransitionend = () => this.#update();
    this.#listening = new AbortController();
    const { signal } = this.#listening;
    signal.onabort = () => (near.disconnect(), changes.disconnect());
    addEventListener("message", (event) => event.source === frame.contentWindow && this.#hear(event.data), { signal });
  }

  disconnectedCallback() {
    this.#listening.abort();
    this.#started = false;
  }

  #keys() {
    const keys = [...this.attributes].filter(({ name }) => !(name in HTMLElement.prototype || NOT_A_KEY.test(name)));
    return String(new URLSearchParams([["embed", "1"], ...keys.map(({ name, value }) => [name, value])]));
  }

  #theme() {
    const chosen = this.getAttribute("theme")?.toLowerCase();
    if (chosen === "light" || chosen === "dark") return chosen;
    const marked = this.closest(`${THEME_MARKERS.dark},${THEME_MARKERS.light}`);
    if (marked) return marked.matches(THEME_MARKERS.dark) ? "dark" : "light";
    // Light text means a dark page. A canvas reads every notation for a colour.
    const pixel = new OffscreenCanvas(1, 1).getContext("2d");
    pixel.fillStyle = getComputedStyle(this).color;
    pixel.fillRect(0, 0, 1, 1);
    const [red, green, blue] = pixel.getImageData(0, 0, 1, 1).data;
    return red + green + blue > 420 ? "dark" : "light";
  }

  #update() {
    const theme = (this.#frame.style.colorScheme = this.#theme());
    if (!this.#started) return;
    // What the reader typed stays, unless the host has changed a key.
    const link = this.#keys();
    const message = { fourfold: "show", theme, link: link === this.#link ? undefined : link };
    this.#link = link;
    this.#frame.contentWindow.postMessage(message, "*");
  }

  #hear(data) {
    if (data?.fourfold === "ready") {
      this.#started = true;
      this.#update();
    } else if (data?.fourfold === "size") {
      this.#frame.style.height = `${Math.min(data.height, TALLEST)}px`;
    } else if (data?.fourfold === "change") {
      const { url, state, metrics } = data;
      const options = { detail: { url, state, metrics }, bubbles: true, composed: true };
      this.dispatchEvent(new CustomEvent("fourfold-change", options));
    }
  }
}

// A host may load this script more than once, under different addresses.
if (!customElements.get("fourfold-calculator")) customElements.define("fourfold-calculator", Calculator);
