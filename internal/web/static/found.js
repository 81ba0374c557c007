// Marks the words of the search hit that led here, and brings its line into view. It changes no text, so a live page keeps the marks.
"use strict";

window.addEventListener("load", () => {
  const found = document.getElementById("found");
  const excerpt = found.querySelector("p").textContent;
  const marks = [...new Set([...found.querySelectorAll("mark")].map((el) => el.textContent))];
  if (marks.length === 0) return; // it was found by its time, its file or its heading
  const escaped = marks.map((word) => word.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")).sort((a, b) => b.length - a.length);
  const sought = new RegExp(`(?<![\\p{L}\\p{N}])(?:${escaped.join("|")})(?![\\p{L}\\p{N}])`, "gu");
  const wordsOf = (text) => new Set(text.match(/[\p{L}\p{N}]+/gu));
  const wanted = wordsOf(excerpt);

  // matchesIn lists each marked word, with the share of the excerpt's words that stand where they would around it.
  function matchesIn(scope) {
    const walker = document.createTreeWalker(scope, NodeFilter.SHOW_TEXT);
    const matches = [];
    let text = "";
    for (let node; (node = walker.nextNode()); text += node.data.replace(/\s+/g, " ") + " ") {
      if (node.parentElement.closest("summary, svg, option")) continue;
      for (const { 0: word, index } of node.data.matchAll(sought)) matches.push({ node, index, word, at: text.length + node.data.slice(0, index).replace(/\s+/g, " ").length });
    }
    const line = excerpt.replace(/\s+/g, " "), slack = 10 + line.length / 5;
    for (const m of matches) {
      const start = m.at - line.indexOf(m.word);
      const around = wordsOf(text.substring(start - slack, start + line.length + slack));
      m.share = [...wanted].filter((word) => around.has(word)).length / wanted.size;
    }
    return matches;
  }

  function rangeOf({ node, index, word }) {
    const range = new Range();
    range.setStart(node, index);
    range.setEnd(node, index + word.length);
    return range;
  }

  function show(match) {
    const holder = match.node.parentElement;
    for (let el = holder; el; el = el.parentElement) if (el.matches("details")) el.open = true;
    if (holder.matches("textarea")) return holder.setSelectionRange(match.index, match.index + match.word.length);
    if (performance.getEntriesByType("navigation")[0]?.type !== "navigate") return; // a reload keeps the reader's place
    const range = rangeOf(match);
    for (let box = holder; box !== document.body; box = box.parentElement) {
      const word = range.getBoundingClientRect(), frame = box.getBoundingClientRect();
      box.scrollBy(word.right > frame.right ? word.left - frame.left : 0, word.top - frame.top - box.clientHeight / 3);
    }
    scrollBy(0, range.getBoundingClientRect().top - innerHeight / 3);
  }

  const matches = matchesIn(document.querySelector(":target") ?? document.querySelector("main"));
  const best = matches.reduce((a, b) => (b.share > a.share ? b : a), matches[0]);
  found.hidden = best?.share >= 0.5;
  if (!found.hidden) return;
  if (window.Highlight) CSS.highlights.set("found", new Highlight(...matches.map(rangeOf)));
  show(best);
});
