// On an organiser's pages: has the server make the newest offline copy before any player asks.
(() => {
  const { bundle } = document.currentScript.dataset;
  // If this fails, the first player's phone has it made.
  const prepare = () => fetch(bundle, { method: "HEAD", keepalive: true }).catch(() => {});
  prepare();
  document.addEventListener("outbox:sent", prepare);
})();
