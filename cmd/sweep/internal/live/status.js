"use strict";
{
  const { page, edition } = document.getElementById("sweep-status").dataset;
  const [building, warnings, errors, stopped] = document.getElementById("sweep-status").children;
  const key = what => `sweep-${what}:${page}`;

  const scrolled = sessionStorage.getItem(key("scroll"));
  sessionStorage.removeItem(key("scroll"));
  if (scrolled !== null) scrollTo(0, Number(scrolled));

  // A banner that was closed stays so, through reloads, until it has something else to say.
  const announce = (banner, text) => {
    const said = banner.querySelector("pre");
    if (sessionStorage.getItem(key(banner.id)) !== text) sessionStorage.removeItem(key(banner.id));
    if (said.textContent !== text) said.textContent = text;
    banner.hidden = !text || sessionStorage.getItem(key(banner.id)) !== null;
  };
  for (const banner of [warnings, errors]) {
    banner.querySelector("button").addEventListener("click", () => {
      sessionStorage.setItem(key(banner.id), banner.querySelector("pre").textContent);
      banner.hidden = true;
    });
  }

  let events = null;
  const show = status => {
    if (status.edition && status.edition !== edition) {
      events.close();
      sessionStorage.setItem(key("scroll"), scrollY);
      return location.reload();
    }
    const [label, bar] = building.children;
    stopped.hidden = true;
    building.hidden = !status.building;
    if (label.textContent !== status.building) label.textContent = status.building;
    if (status.share) bar.value = status.share; else bar.removeAttribute("value");
    announce(warnings, status.warnings);
    announce(errors, status.errors);
  };

  // A browser allows six connections to a host, so a tab that is out of sight gives its own back.
  const listen = () => {
    events?.close();
    if (document.hidden) return;
    events = new EventSource("/.sweep/events?" + new URLSearchParams({ page }));
    events.onmessage = message => show(JSON.parse(message.data));
    events.onerror = () => { stopped.hidden = false; building.hidden = true; };
  };
  document.addEventListener("visibilitychange", listen);
  listen();
}
