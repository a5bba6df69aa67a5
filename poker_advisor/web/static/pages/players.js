// The user's statistics, the list of opponents, and one opponent.

import { SCOPE, address, omit, pick } from "../address.js";
import { autosaved, failure, handTable, head, input, noHands, pager, select, sorting } from "../controls.js";
import { filterBar, filterOf, gameName, scopeBar } from "../filters.js";
import { el } from "../parts/dom.js";
import { capital, counted, figure, percent, signed, siteName, toned } from "../parts/format.js";
import { gauge } from "../parts/leaks.js";
import { explained, meaningOf, term } from "../parts/terms.js";
import { button, dataTable, empty, panel, tile } from "../parts/widgets.js";
import { call, known } from "../server.js";

const FEW_CHANCES = 10;
const HEADLINE = { vpip: "VPIP", pfr: "PFR", three_bet: "3-bet", aggression: "Aggression" };

function statisticPanels({ groups }, who, open) {
  const row = ({ name, label, meaning, times, chances, interval, pool }) => {
    const full = Math.max(times / chances || 0, pool) < 0.2 ? 0.25 : 1;
    const tip = `${meaning}: ${figure(times)} of ${figure(chances)}${chances ? `, so between ${interval.map((end) => percent(end)).join(" and ")}` : ""}.`;
    return el("a.share.statistic", { class: chances < FEW_CHANCES ? "few" : "", href: open({ statistic: name, taken: times > 0 }), "data-tip": tip },
      el("span", label),
      chances ? gauge(times / chances, interval, pool, full) : el("span"),
      el("b.number", percent(times / chances, 1)),
      el("span.number.muted", percent(pool)),
      el("small.number.muted", figure(chances)));
  };
  const headings = () => el(".share.statistic.muted", el("span"), el("span"), el("span.number", who), el("span.number", term("Pool")), el("span.number", "Chances"));
  return el(".masonry", Object.entries(groups).map(([title, shares]) => panel(title, null, headings(), shares.map(row))));
}

function headline(data) {
  const shares = Object.values(data.groups).flat().filter((share) => share.name in HEADLINE);
  return el(".tiles",
    tile(term("Win rate"), toned(data.bb_per_100), term("bb/100"), counted(data.hands, "hand")),
    shares.map((share) => tile(explained(HEADLINE[share.name], `${share.meaning}.`), percent(share.times / share.chances, 1), null, `pool ${percent(share.pool)}`)));
}

export async function statistics(choices) {
  const body = async () => {
    const data = await call("own_statistics", filterOf(choices));
    if (!data.hands) return noHands("statistics");
    return [headline(data), statisticPanels(data, "You", (more) => address("hands", { ...filterOf(choices), ...more }))];
  };
  return [
    head("Statistics", "The dot is you, with its 95% interval, and the tick is your pool. A row opens its hands."),
    await Promise.all([filterBar(choices), body().catch(failure)]),
  ];
}

export async function opponents(choices) {
  const question = omit(choices, ["hero", "stakes", "table", "since", "until"]), [count, rows] = await call("roster", question);
  const share = ([name, [label, heading, meaning]], place) => ({
    title: heading.replace("\n", " "), sort: name, tip: `${label}. ${meaning}.`, style: `number ${place < 2 ? "" : place < 3 ? "wide" : "wider"}`,
    cell: ({ rates: { [name]: [times, chances] } }) => el("span", { class: chances < FEW_CHANCES ? "few" : "", title: `${times} of ${chances}` }, chances ? Math.round((100 * times) / chances) : "–"),
  });
  const manySites = new Set(rows.map((row) => row.site)).size > 1;
  const columns = [
    { title: "Player", cell: (row) => [el("b.clip", row.name), (manySites || row.note) && el("small.muted.clip", [manySites && siteName(row.site), row.note].filter(Boolean).join(" · "))] },
    { title: "Style", cell: (row) => row.style && el("span.badge", row.style), style: "wide" },
    { title: "Hands", sort: "hands", cell: (row) => figure(row.hands), style: "number" },
    ...Object.entries(known.vocabulary.statistics).filter(([, [, heading]]) => heading).map(share),
    { title: "bb/100", sort: "bb_per_100", tip: meaningOf("bb/100"), cell: (row) => toned(row.bb_per_100, signed(row.bb_per_100, 0)), style: "number" },
  ];
  const least = [["", "Any sample"], ...[20, 100, 500, 2000].map((hands) => [hands, `${figure(hands)} hands or more`])];
  const open = (row) => address("opponent", { game: choices.game, site: row.site, name: row.name });
  const none = empty("opponents", "No opponent fits", "Try a shorter part of the name, or a smaller sample. On a site that hides names, opponents count only in your pool.");
  return [
    head("Opponents", "Their figures are over all the hands that you have with them."),
    known.games.length ? [
      el(".row", input("name", { type: "search", placeholder: "Search by name", "aria-label": "Search by name" }), scopeBar(choices, ["site"]), select("min_hands", least)),
      count ? panel(counted(count, "opponent"), null, dataTable(columns, rows, { open, ...sorting(choices, "hands") }), pager(count)) : panel(null, null, none),
    ] : noHands("opponents"),
  ];
}

export async function opponent(choices) {
  const { statistics: data, exploits, showdowns, note, moneys } = await call("opponent", choices), { name, site } = choices;
  const open = (more) => address("hands", { ...pick(choices, SCOPE), player: name, ...more });
  const text = el("textarea", { name: "note", "aria-label": "Your notes", rows: 4, maxlength: 20000, placeholder: "What have you seen them do? The overlay shows this too." }, note);
  const counter = (exploit) => el(".item", el("div", el("b", exploit.counter), el("p.muted", exploit.fact)), el("a", { href: open({ statistic: exploit.statistic }) }, "Hands"));
  return [
    head(name, [siteName(site), data.style && ` · ${capital(data.style)}`],
      button("Their hands", open()), button("Your hands with them", address("hands", { ...pick(choices, SCOPE), opponent: name }))),
    el(".row", scopeBar(choices, ["stakes", "table", "since"])),
    data.hands ? [
      headline(data),
      el(".columns",
        el(".stack.loose",
          panel("How to play against them", null, exploits.length ? exploits.map(counter) : el("p.muted", "Nothing in these hands differs from your pool by more than chance. Play them as you would a stranger.")),
          panel("Your notes", null, autosaved(text, () => call("note_player", { site, name, note: text.value })))),
        panel("Showdowns", showdowns.length > 0 && el("a", { href: open({ statistic: "wsd" }) }, "All of them"),
          showdowns.length ? handTable(showdowns, choices, { brief: true, more: { player: name } }) : el("p.muted", "They have not reached a showdown yet."))),
      statisticPanels(data, "They", open),
    ] : panel(null, null, empty("filter", "No hand of theirs fits", "You have met them in other games, or at other times.",
      moneys.map((game) => button(gameName(game), address("opponent", { game, site, name }))))),
  ];
}
