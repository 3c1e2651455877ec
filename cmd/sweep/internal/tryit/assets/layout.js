
// A reloaded panel is as it was, and keeps its height until its try is back, so that the page below it does not move.
const layoutKey = "sweep-try-layout:" + location.pathname;
const moreSettings = panel.querySelector(".try-more");

addEventListener("pagehide", () => {
  sessionStorage.setItem(layoutKey, JSON.stringify({ height: panel.offsetHeight, more: moreSettings.open }));
});

function releaseHeight() { panel.style.removeProperty("height"); }

const opensNow = panel.dataset.followsAddress === "true" && parameters.has("try");
const savedLayout = JSON.parse(sessionStorage.getItem(layoutKey));
let isReloaded = opensNow && savedLayout !== null && performance.getEntriesByType("navigation")[0]?.type !== "navigate";
if (isReloaded) {
  moreSettings.open = savedLayout.more;
  panel.style.height = savedLayout.height + "px";
}
panel.open = opensNow;
