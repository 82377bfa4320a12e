// Fetches the page again and again, and swaps in what has changed. An unfolded
// finding is left alone, and so is the whole page while text is selected.
const pause = 3000;

async function refresh() {
  const response = await fetch(location.pathname, { cache: "no-store" });
  if (!response.ok) throw new Error(response.statusText);
  const next = new DOMParser().parseFromString(await response.text(), "text/html");
  if (!getSelection().isCollapsed) return;
  for (const id of ["made", "overview", "charts", "coverage", "totals"]) {
    document.getElementById(id).replaceWith(next.getElementById(id));
  }
  const shown = document.getElementById("findings");
  if (!shown.querySelector("details[open]")) shown.replaceWith(next.getElementById("findings"));
}

async function follow() {
  const ended = await refresh().then(() => false, () => true);
  document.getElementById("state").textContent = ended ? "not running" : "live";
  document.getElementById("state").classList.toggle("ended", ended);
  setTimeout(follow, pause);
}

setTimeout(follow, pause);
