// Keys, and the parts of a page that arrive late. Everything else works without this script.
"use strict";

const visible = (selector) => [...document.querySelectorAll(selector)].filter((el) => el.getClientRects().length > 0);

// step moves the focus along the elements that are marked data-step.
function step(by) {
  const all = visible("[data-step]");
  const at = all.indexOf(document.activeElement);
  all[Math.max(0, Math.min(all.length - 1, at + by))]?.focus();
}

document.addEventListener("keydown", (event) => {
  if (event.isComposing) return;
  const field = event.target.closest("textarea, select, input:not([type=checkbox])");
  if (field && event.key === "Escape") return field.blur();
  if (field?.matches("textarea") && event.key === "Enter" && (event.ctrlKey || event.metaKey)) return field.form?.requestSubmit();
  if (field || event.ctrlKey || event.metaKey || event.altKey) return;
  if (document.querySelector(":popover-open") && event.key !== "?") return;

  const control = visible("[data-key]").find((el) => el.dataset.key === event.key);
  if (control) {
    event.preventDefault();
    if (!event.repeat) control.click(); // a key that is held down must not decide on a whole queue
  } else if (event.key === "j" || event.key === "k") {
    step(event.key === "j" ? 1 : -1);
  }
});

// A form is sent once, however often its key is pressed.
let sent = false;
document.addEventListener("submit", (event) => {
  if ((event.submitter?.formMethod || event.target.method) !== "post") return;
  if (sent) event.preventDefault();
  sent = true;
});
window.addEventListener("pageshow", () => { sent = false; });

// Words that are about to be erased leave this page's place in the tab's history.
document.querySelector("[data-forgets]")?.addEventListener("submit", () => {
  document.title = "Search";
  history.replaceState(null, "", location.pathname);
});

// A box with data-all ticks those of that name.
document.addEventListener("change", ({ target }) => {
  if (target.dataset.all) for (const box of document.getElementsByName(target.dataset.all)) box.checked = target.checked;
});

const draft = document.querySelector("textarea[autofocus]");
draft?.setSelectionRange(draft.value.length, draft.value.length);

const current = document.querySelector(".queue [aria-current]");
if (current) current.parentElement.scrollTop = current.offsetTop - current.parentElement.clientHeight / 2;

// An element with data-load is replaced by the one with its id on that page.
for (const el of document.querySelectorAll("[data-load]")) {
  fetch(el.dataset.load).then((response) => response.text()).then((html) => {
    const loaded = new DOMParser().parseFromString(html, "text/html").getElementById(el.id);
    if (loaded) el.replaceWith(loaded);
  }).catch(() => {}); // the server has stopped; the element keeps its link
}
