function followBuilds(eventsPath, build) {
  const scrollKey = "sweep-scroll:" + location.pathname;
  const scrolled = sessionStorage.getItem(scrollKey);
  if (scrolled !== null) {
    sessionStorage.removeItem(scrollKey);
    scrollTo(0, Number(scrolled));
  }

  const banner = document.createElement("pre");
  banner.id = "sweep-error";
  banner.hidden = true;
  banner.setAttribute("role", "alert");
  banner.style.cssText = "position: fixed; inset: 0 0 auto; z-index: 9; max-height: 60vh; overflow: auto; margin: 0;" +
    "padding: 1rem; border-radius: 0; background: #4a1210; color: #fff; box-shadow: 0 2px 12px #0008";
  document.body.append(banner);

  // A browser allows six connections to a host, so a tab that is out of sight gives its own back.
  let events = null;
  function listen() {
    events?.close();
    if (document.hidden) return;
    events = new EventSource(eventsPath);
    events.onmessage = message => {
      const state = JSON.parse(message.data);
      banner.textContent = state.error;
      banner.hidden = !state.error;
      if (state.build !== build) {
        sessionStorage.setItem(scrollKey, scrollY);
        location.reload();
      }
    };
  }
  document.addEventListener("visibilitychange", listen);
  listen();
}
