// The figure imports the link decoder on demand, which here would cost a round trip.
import "../../library/link/decode.ts";
import "../figure/index.ts";

/** Query parameters become the figure's attributes, and the fragment becomes its `link`. */
const options = new URLSearchParams(location.search);
const figure = document.querySelector("ringshift-figure") as HTMLElement;

document.documentElement.lang = options.get("lang") ?? navigator.language;
document.documentElement.dataset.theme = options.get("theme") ?? "";
for (const name of ["show", "controls", "step", "follow"]) {
  const value = options.get(name);
  if (value !== null) figure.setAttribute(name, value);
}

const updateLink = () => figure.setAttribute("link", location.hash);
addEventListener("hashchange", updateLink);
updateLink();
