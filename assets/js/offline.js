// Starts the service worker, and shows what it says as attributes of <html>, for the Offline menu.
export async function keepOffline() {
  const root = document.documentElement;
  const { dataset } = root;
  try {
    // In a sandbox even reading this throws, and without HTTPS it is missing.
    const workers = navigator.serviceWorker;
    let unseen = false;
    const greet = () => {
      workers.controller?.postMessage(dataset.version);
      // On a first visit the file worker may start before the service worker can see what it downloads.
      unseen ||= "worker" in dataset && !workers.controller;
      if (unseen && dataset.worker === "ready") workers.controller?.postMessage("everything");
    };
    workers.onmessage = ({ data: { version, ...news } }) => {
      Object.assign(dataset, news);
      root.toggleAttribute("data-update", version !== dataset.version);
    };
    workers.oncontrollerchange = greet;
    new MutationObserver(greet).observe(root, { attributeFilter: ["data-worker"] });
    greet();
    const { installing } = await workers.register("sw.js");
    installing?.addEventListener("statechange", () => {
      if (installing.state === "redundant") dataset.offline ??= "failed";
    });
  } catch {
    dataset.offline ??= "refused";
  }
}
