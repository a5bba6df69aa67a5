// The shell: the places, the work that is going on, and drawing the page that the address names.

import { SCOPE, address, go, here, omit, pick, refresh, remember, scoped } from "./address.js";
import { failure } from "./controls.js";
import { equity } from "./pages/equity.js";
import { flops } from "./pages/flops.js";
import { hand } from "./pages/hand.js";
import { hands } from "./pages/hands.js";
import { importPage } from "./pages/import.js";
import { leaks } from "./pages/leaks.js";
import { play } from "./pages/play.js";
import { opponent, opponents, statistics } from "./pages/players.js";
import { results } from "./pages/results.js";
import { solver } from "./pages/solver.js";
import { spots } from "./pages/spots.js";
import { study } from "./pages/study.js";
import { tournaments } from "./pages/tournaments.js";
import { progress, trainer } from "./pages/trainer.js";
import { el, put, redraw } from "./parts/dom.js";
import { duration, percent } from "./parts/format.js";
import { button, empty, icon, iconButton, meter, panel } from "./parts/widgets.js";
import { call, known } from "./server.js";

// A page that is `listed` is about the library's hands: it takes the scope, and is drawn again when they change,
// as one that is `live` is.
const PAGES = {
  results: { draw: results, title: "Results", group: "Track", listed: true },
  hands: { draw: hands, title: "Hands", group: "Track", listed: true },
  tournaments: { draw: tournaments, title: "Tournaments", group: "Track", live: true },
  statistics: { draw: statistics, title: "Statistics", group: "Track", listed: true },
  opponents: { draw: opponents, title: "Opponents", group: "Track", listed: true },
  leaks: { draw: leaks, title: "Leaks", group: "Improve", listed: true },
  spots: { draw: spots, title: "Spots", group: "Improve", listed: true },
  study: { draw: study, title: "Study", group: "Improve" },
  trainer: { draw: trainer, title: "Trainer", group: "Improve" },
  import: { draw: importPage, title: "Import", group: "Library", live: true },
  hand: { draw: hand, title: "Hand", under: "hands" },
  opponent: { draw: opponent, title: "Opponent", under: "opponents" },
  solver: { draw: solver, title: "Solver", under: "study" },
  flops: { draw: flops, title: "Flops", under: "study" },
  equity: { draw: equity, title: "Equity", under: "study" },
  play: { draw: play, title: "Whole hands", under: "trainer" },
  progress: { draw: progress, title: "Progress", under: "trainer" },
};
const BUSY_MS = 700, IDLE_MS = 2500, REDRAW_MS = 3000;

const main = document.querySelector("main"), side = document.querySelector("#side"), work = el("div", { id: "work" });
const pageName = () => location.pathname.slice(1);
let drawing = 0, drawn = { name: null, revision: null, at: 0 };

function drawSide() {
  const current = PAGES[pageName()]?.under ?? pageName();
  const groups = Object.groupBy(Object.entries(PAGES).filter(([, page]) => page.group), ([, page]) => page.group);
  const place = ([name, page]) =>
    el("a.place", { href: page.listed ? scoped(name) : address(name), "aria-current": name === current && "page" }, icon(name), page.title);
  side.classList.remove("open");
  redraw(side,
    el(".brand", el("img", { src: "/static/icon.svg", width: 28, height: 28, alt: "" }), "Poker advisor",
      iconButton("menu", "Menu", () => side.classList.toggle("open"))),
    el("nav", Object.entries(groups).map(([group, pages]) => [el("h2", group), pages.map(place)]), work,
      el("button.place", { click: switchTheme }, icon("theme"), "Light or dark"),
      el("button.place", { click: quit }, icon("quit"), "Quit")));
}

function switchTheme() {
  const dark = matchMedia("(prefers-color-scheme: dark)").matches, own = dark ? "light" : "dark";
  localStorage.theme = document.documentElement.dataset.theme = localStorage.theme === own ? "" : own;
}

async function quit() {
  await call("quit");
  put(main, panel(null, null, empty("quit", "The application has stopped", "Everything is saved. Start it again with “poker-live app”.")));
}

async function drawPage(quietly) {
  const mine = ++drawing, name = pageName(), page = Object.hasOwn(PAGES, name) ? PAGES[name] : null, choices = here();
  const { revision } = known.status ?? {};
  if (page?.listed) sessionStorage.scope = JSON.stringify(pick(choices, SCOPE));
  if (!quietly) {
    if (page) remember(location.pathname + location.search);
    main.ariaBusy = true;
    drawSide();
  }
  const lost = () => panel(null, null, empty("alert", "There is no such page", "The address may be mistyped.", button("Go to the results", "/results")));
  const content = await (page ? page.draw(choices).catch(failure) : lost());
  if (mine !== drawing || (quietly && isEngaged())) return;
  redraw(main, content);
  main.ariaBusy = false;
  document.title = `${main.querySelector("h1")?.textContent ?? page?.title ?? "Not found"} · Poker advisor`;
  if (!quietly) scrollTo(0, history.state?.scroll ?? 0);
  if (name !== drawn.name && drawn.name) (main.querySelector("[autofocus]") ?? main).focus({ preventScroll: true });
  drawn = { name, revision, at: Date.now() };
}

// Drawing afresh would take away what the user is typing or choosing.
const isEngaged = () => document.querySelector("main :is(input, select, textarea):focus, main details[open], dialog[open]");

function drawWork({ intake, grading }) {
  const stop = el("button.term", { click: () => call("stop_grading").then(poll) }, "Stop");
  const card = ({ stage, share, error, seconds_left: left }, control) => (error
    ? el(".work.down", { role: "alert" }, error)
    : stage && el(".work", el(".row.apart", el("span", `${stage} · ${percent(share)}`), control), meter(share),
      left > 60 && el("small.muted", `About ${duration(left / 3600)} left`)));
  redraw(work, card(intake), card(grading, stop));
}

async function look() {
  const before = known.status, status = await call("status");
  known.vocabulary ??= await call("vocabulary");
  if (status.revision !== before?.revision) Object.assign(known, await call("games"));
  drawWork((known.status = status));
  return Boolean(status.intake.stage) !== Boolean(before?.intake.stage) || Boolean(status.grading.stage) !== Boolean(before?.grading.stage);
}

let timer;
async function poll() {
  try {
    const wasLost = !known.status;
    if (await look()) drawn.revision = null;
    const page = PAGES[pageName()], busy = known.status.intake.stage || known.status.grading.stage;
    const stale = drawn.revision !== known.status.revision && (!busy || drawn.revision === null || Date.now() - drawn.at > REDRAW_MS);
    if (wasLost && main.querySelector(".empty")) refresh();
    else if (stale && (page?.listed || page?.live) && main.ariaBusy !== "true" && !isEngaged()) await drawPage(true);
  } catch (error) {
    known.status = null;
    put(work, el(".work.down", { role: "alert" }, error.message));
  }
  clearTimeout(timer);
  timer = setTimeout(poll, known.status?.intake.stage || known.status?.grading.stage ? BUSY_MS : IDLE_MS);
}

addEventListener("click", (event) => {
  const link = event.target.closest("a[href^='/']:not([download])");
  for (const menu of document.querySelectorAll(".menu[open]")) if (!menu.firstChild.contains(event.target)) menu.open = false;
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  go(link.getAttribute("href"));
});
addEventListener("moved", () => drawPage(false));
addEventListener("working", poll);
addEventListener("popstate", refresh);
addEventListener("pagehide", () => history.replaceState({ scroll: scrollY }, ""));

history.scrollRestoration = "manual";
document.documentElement.dataset.theme = localStorage.theme ?? "";
history.replaceState(history.state, "", address(pageName(), omit(here(), ["token"])));
await look().catch(() => {});
if (!pageName()) history.replaceState(null, "", known.games.length ? (localStorage.place ?? "/results") : "/import");
await drawPage(false);
poll();
