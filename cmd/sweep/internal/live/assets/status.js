"use strict";
{
  const { page, version } = document.getElementById("sweep-status").dataset;
  const building = document.getElementById("sweep-building");
  const warnings = document.getElementById("sweep-warnings");
  const errors = document.getElementById("sweep-errors");
  const stopped = document.getElementById("sweep-stopped");
  const storageKey = name => `sweep-${name}:${page}`;
  let events = null;

  // setText leaves an equal text alone, so that a screen reader does not repeat it.
  function setText(element, text) {
    if (element.textContent !== text) element.textContent = text;
  }

  // A banner that was closed stays closed, through reloads, until its text changes.
  function showBanner(banner, text) {
    const wasClosed = sessionStorage.getItem(storageKey(banner.id)) === text;
    if (!wasClosed) sessionStorage.removeItem(storageKey(banner.id));
    setText(banner.querySelector("pre"), text);
    banner.hidden = text === "" || wasClosed;
  }

  function closeBanner(banner) {
    sessionStorage.setItem(storageKey(banner.id), banner.querySelector("pre").textContent);
    banner.hidden = true;
  }

  let rebuiltVersion = version;

  // A reload would leave full screen. There the panel only repeats its try, and the reload waits.
  function showNewVersion(newVersion) {
    if (!document.fullscreenElement) return reloadKeepingScroll();
    if (newVersion !== rebuiltVersion) dispatchEvent(new Event("sweep-rebuilt"));
    rebuiltVersion = newVersion;
  }

  function reloadKeepingScroll() {
    events.close();
    sessionStorage.setItem(storageKey("scroll"), scrollY);
    location.reload();
  }

  function restoreScroll() {
    const saved = sessionStorage.getItem(storageKey("scroll"));
    sessionStorage.removeItem(storageKey("scroll"));
    if (saved !== null) scrollTo(0, Number(saved));
  }

  function showStatus(status) {
    if (status.version && status.version !== version) showNewVersion(status.version);
    if (status.version) dispatchEvent(new Event("sweep-ready"));
    const [label, progress] = building.children;
    stopped.hidden = true;
    building.hidden = !status.activity;
    setText(label, status.activity);
    if (status.progress) progress.value = status.progress;
    else progress.removeAttribute("value");
    showBanner(warnings, status.warnings);
    showBanner(errors, status.errors);
  }

  // A browser allows six connections to a host, so a hidden tab closes its own.
  function connectIfVisible() {
    events?.close();
    if (document.hidden) return;
    events = new EventSource("/.sweep/events?" + new URLSearchParams({ page }));
    events.onmessage = message => showStatus(JSON.parse(message.data));
    events.onerror = () => {
      stopped.hidden = false;
      building.hidden = true;
    };
  }

  addEventListener("DOMContentLoaded", restoreScroll); // by then the panel has its height
  addEventListener("fullscreenchange", connectIfVisible); // which brings the status again
  for (const banner of [warnings, errors]) {
    banner.querySelector("button").addEventListener("click", () => closeBanner(banner));
  }
  document.addEventListener("visibilitychange", connectIfVisible);
  connectIfVisible();
}
