// A session's page: it asks for news, remembers its open folds, and opens the place that the address names.
"use strict";

(() => {
  const session = document.getElementById("session");
  const folds = "folds " + location.pathname;
  const opened = new Set(JSON.parse(sessionStorage.getItem(folds)));
  for (const id of opened) document.getElementById(id)?.setAttribute("open", "");
  document.addEventListener("toggle", ({ target }) => {
    if (!target.matches("details[id]")) return;
    if (target.open) opened.add(target.id); else opened.delete(target.id);
    sessionStorage.setItem(folds, JSON.stringify([...opened]));
  }, true);

  function reveal() {
    const place = document.getElementById(location.hash.slice(1));
    (place?.closest("details") ?? place?.querySelector("details"))?.setAttribute("open", "");
    place?.scrollIntoView();
  }
  if (performance.getEntriesByType("navigation")[0]?.type === "navigate") reveal(); // a reload keeps the reader's place
  window.addEventListener("hashchange", reveal);

  // update changes only what differs, so focus, selection, folds and the scroll of inner boxes stay.
  function update(old, fresh) {
    if (old.isEqualNode(fresh)) return;
    if (old.nodeType !== Node.ELEMENT_NODE) return void (old.nodeValue = fresh.nodeValue);
    for (const name of old.getAttributeNames()) if (name !== "open" && !fresh.hasAttribute(name)) old.removeAttribute(name);
    for (const { name, value } of fresh.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value);
    const coming = new Set([...fresh.children].map((el) => el.id));
    for (const el of [...old.children]) if (el.id && !coming.has(el.id)) el.remove();
    let at = old.firstChild;
    for (const node of [...fresh.childNodes]) {
      while (at && !at.id && node.id && old.querySelector(`:scope > #${node.id}`)) at = drop(at);
      if (at?.nodeName === node.nodeName && at.id === node.id) {
        update(at, node);
        at = at.nextSibling;
      } else {
        old.insertBefore(node, at);
      }
    }
    while (at) at = drop(at);
  }

  function drop(node) {
    const next = node.nextSibling;
    node.remove();
    return next;
  }

  // show keeps the first step in view where it is, or the end in view for a reader who is there.
  function show(fresh) {
    const atEnd = scrollY > 0 && scrollY + innerHeight >= document.documentElement.scrollHeight - 2;
    const held = scrollY > 0 && [...session.querySelectorAll("#outcomes, #timeline, #steps > li")].find((el) => el.getBoundingClientRect().bottom > 0);
    const top = held && held.getBoundingClientRect().top;
    update(session, fresh);
    if (atEnd) scrollTo(scrollX, document.documentElement.scrollHeight);
    else if (held?.isConnected) scrollBy(0, held.getBoundingClientRect().top - top);
  }

  async function ask() {
    const { stay, seen } = session.dataset;
    const response = await fetch(`${stay}&seen=${seen}`);
    if (response.status === 404) return location.reload(); // it was purged
    if (!response.ok) throw new Error(response.statusText);
    if (response.status === 204) return;
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    show(page.getElementById("session"));
    document.title = page.title;
    if (session.querySelector(".pager")) history.replaceState(null, "", stay + location.hash); // so that a reload shows these steps
  }

  async function follow() {
    const began = performance.now();
    if (!document.hidden) document.getElementById("stopped").hidden = await ask().then(() => true, () => false);
    setTimeout(follow, Math.max(1000, 5 * (performance.now() - began))); // a long session must not take the machine from its agent
  }
  setTimeout(follow, 1000);
})();
