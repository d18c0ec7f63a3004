// Times a click up to the frame that paints the chart's last change.
() => {
  let clicked = null, painted = null, lastActivity = 0;
  const inChart = (node) => (node.nodeType === 1 ? node : node.parentElement)?.closest("svg.marks");
  document.addEventListener("pointerup", (event) => {
    clicked = lastActivity = event.timeStamp;
    painted = null;
  }, true);
  new MutationObserver((changes) => {
    lastActivity = performance.now();
    if (changes.some((change) => inChart(change.target))) {
      // A task queued from an animation frame runs once that frame is painted.
      requestAnimationFrame(() => setTimeout(() => { painted = performance.now(); }));
    }
  }).observe(document.body, { subtree: true, childList: true, attributes: true, characterData: true });

  // Resolves when the page has come to rest: milliseconds, or null if the chart did not change.
  window.redrawTime = async () => {
    const idle = () => document.querySelector("[data-test-script-state=notRunning]");
    while (!idle() || performance.now() - lastActivity < 350) {
      await new Promise((resolve) => setTimeout(resolve, 100));
    }
    return painted && painted - clicked;
  };
}
