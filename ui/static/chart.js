// Hands a figure to core/plot/chart.js, which the menu's component loads.
export default function ({ data, parentElement, setTriggerValue }) {
  let place = parentElement.querySelector(".chart");
  if (!place) {
    place = parentElement.appendChild(Object.assign(document.createElement("div"), { className: "chart" }));
    place.addEventListener("mark", (event) => place.report("clicked", event.detail));
  }
  place.report = setTriggerValue;
  place.figure = data;
  const draw = () => window.attentionCharts ? attentionCharts.draw(place, place.figure) : setTimeout(draw, 10);
  draw();
}
