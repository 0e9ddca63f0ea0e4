// Keeps this page for when there is no signal, and then sets data-kept on <html>.
(() => {
  const { worker } = document.currentScript.dataset;
  addEventListener("load", async () => {
    if (!navigator.serviceWorker) return;
    navigator.serviceWorker.register(worker, { scope: location.pathname }).catch(() => {});
    const used = document.querySelectorAll("script[src], link[rel=stylesheet], link[rel=icon]");
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => (document.documentElement.dataset.kept = "");
    const { active } = await navigator.serviceWorker.ready;
    active.postMessage([...used].map((each) => each.src ?? each.href), [port2]);
  });
})();
