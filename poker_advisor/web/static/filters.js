// The bar that chooses the games and dates, and the filters on what happened in a hand.

import { SCOPE, change, changed, omit, pick, query, refresh } from "./address.js";
import { field, gameOf, input, select, shelfMenu } from "./controls.js";
import { el } from "./parts/dom.js";
import { STREETS, capital, moment, siteName } from "./parts/format.js";
import { button, icon } from "./parts/widgets.js";
import { known } from "./server.js";

const GAMES = { tournament: "Tournaments", play: "Play money", cash: "Cash", chips: "Other games" };
const TABLES = { 2: "Heads-up", "3-6": "3 to 6 players", "7-10": "7 to 10 players" };
const PERIODS = { Today: 0, "Last 7 days": 6, "Last 30 days": 29, "Last 90 days": 89, "Last 365 days": 364 };
const LINES = { f: "Fold", c: "Call", r: "Raise", x: "Check", b: "Bet", xf: "Check-fold", xc: "Check-call", xr: "Check-raise", bf: "Bet-fold", bc: "Bet-call", br: "Bet-raise" };
const OPENINGS = { f: "Fold", x: "Check", c: "Call or limp", r: "Raise", cf: "Call-fold", cc: "Call-call", cr: "Call-raise", rf: "Raise-fold", rc: "Raise-call", rr: "Raise-raise" };
const GRADES = { right: "All right", inaccuracy: "Inaccuracy or worse", mistake: "Mistake or worse", blunder: "Blunder" };

const named = (values) => Object.fromEntries(values.map((value) => [value, capital(value)]));

// Each has a label, and then its options or else the attributes of its input.
const definitions = (tags) => ({
  cards: ["Hole cards", null, { placeholder: "AKs, TT+, AhQh" }],
  position: ["Position", named(known.vocabulary.position)],
  pot: ["Pot", named(known.vocabulary.pot)],
  flop_players: ["At the flop", named(["heads-up", "multiway"])],
  reached: ["Reached", named([...STREETS.slice(1), "showdown", "all-in"])],
  result: ["Result", named(["won", "lost"])],
  ...Object.fromEntries(STREETS.map((street, later) => [street, [`${capital(street)} line`, later ? LINES : OPENINGS]])),
  board: ["Board", null, { placeholder: "Ah K 7" }],
  texture: ["Flop texture", named(known.vocabulary.texture)],
  made: ["Last made hand", named(known.vocabulary.made)],
  draw: ["Draw on the flop", named(known.vocabulary.draw)],
  min_pot: ["Pot from, bb", null, { type: "number", min: 0, step: "any" }],
  max_pot: ["Pot under, bb", null, { type: "number", min: 0, step: "any" }],
  min_stack: ["Stack from, bb", null, { type: "number", min: 0, step: "any" }],
  max_stack: ["Stack under, bb", null, { type: "number", min: 0, step: "any" }],
  opponent: ["Opponent", null, { placeholder: "Exact name" }],
  grade: ["Grade", GRADES],
  tag: tags ? ["Tag", Object.fromEntries(tags.map((tag) => [tag, tag]))] : ["Tag", null, {}],
  note: ["Note contains", null, {}],
});

const VIEW = ["page", "sort", "ascending", "unit"];
export const filterOf = (choices) => omit(choices, VIEW);

export const gameName = (game) => (game.startsWith("cash-") ? `Cash, ${game.slice(5)}` : (GAMES[game] ?? game));
const daysAgo = (days) => new Date(Date.now() - 864e5 * days).toLocaleDateString("sv");
let isOpen = false, ownDates = false;

export function dates(choices) {
  const periods = Object.entries(PERIODS).map(([name, days]) => [daysAgo(days), name]);
  const own = ownDates || choices.until || (choices.since && !periods.some(([since]) => since === choices.since));
  const choose = (since) => {
    ownDates = since === "own";
    change(ownDates ? {} : { since, until: null });
  };
  const span = choices.since?.includes("T") ? `Session of ${moment(choices.since)}` : "Between dates";
  const limit = (name, label) => input(name, { type: "date", "aria-label": label, min: "1990-01-01", change: undefined, blur: ({ target }) => target.value !== (choices[name] ?? "") && change({ [name]: target.value }), keydown: ({ key, target }) => key === "Enter" && target.blur() });
  return [
    select("dates", [["", "All time"], ...periods, ["own", span]], own ? "own" : choices.since ?? "", choose),
    own && !choices.since?.includes("T") && [limit("since", "First day"), limit("until", "Last day")],
  ];
}

// A choice is offered only where there is more than one.
export function scopeBar(choices, names = SCOPE) {
  const games = known.games.filter((game) => game.money === gameOf(choices)).sort((a, b) => b.hands - a.hands);
  const among = (name, any, words = (value) => value) => {
    const values = [...new Set(games.map((game) => game[name]))].filter((value) => value !== null);
    return names.includes(name) && (values.length > 1 || choices[name]) && select(name, [["", any], ...values.map((value) => [value, words(value)])]);
  };
  const others = { site: null, hero: null, stakes: null, table: null };
  return known.games.length > 0 && [
    select("game", known.moneys.map((game) => [game, gameName(game)]), gameOf(choices), (game) => change({ game, ...others })),
    among("site", "All sites", siteName),
    among("hero", "All my names"),
    among("stakes", "All stakes"),
    among("table", "All tables", (table) => TABLES[table]),
    names.includes("since") && dates(choices),
  ];
}

function chips(choices, fields) {
  const chip = (text, ...names) => button([text, icon("close")], changed(Object.fromEntries(names.map((name) => [name, null]))), { class: "chip", title: "Take this filter off" });
  const [title, verbs] = known.vocabulary.spots[choices.spot] ?? [choices.spot, []];
  const taken = { true: ": yes", false: ": no" }[choices.taken] ?? ": every chance";
  return [
    choices.player && chip(`As ${choices.player}`, "player"),
    choices.tournament && chip(`Tournament ${choices.tournament}`, "tournament"),
    choices.spot && chip(title + (verbs[choices.response] ? `: you ${verbs[choices.response]}` : ""), "spot", "response"),
    choices.statistic && chip((known.vocabulary.statistics[choices.statistic]?.[0] ?? choices.statistic) + taken, "statistic", "taken"),
    Object.entries(fields).map(([name, [label, options]]) => choices[name] && chip(`${label}: ${(options?.[choices[name]] ?? choices[name]).slice(0, 40)}`, name)),
  ].flat().filter(Boolean);
}

export async function filterBar(choices, tags) {
  if (!known.games.length) return null;
  const fields = definitions(tags), active = chips(choices, fields);
  const toggle = () => {
    isOpen = !isOpen;
    refresh();
  };
  const control = ([name, [label, options, attributes]]) =>
    field(label, options ? select(name, [["", "Any"], ...Object.entries(options)]) : input(name, attributes));
  const saved = await shelfMenu("Saved", "filters", (value) => `${location.pathname}?${value}`, () => query(filterOf(choices)));
  return el(".stack",
    el(".row", scopeBar(choices),
      !choices.player && button([icon("filter"), "Filters"], toggle, { "aria-expanded": isOpen, "data-key": "f", title: "Filters (f)" }), saved),
    isOpen && !choices.player && el(".panel.fields", Object.entries(fields).map(control)),
    active.length > 0 && el(".row", active, active.length > 1 && el("a.small", { href: `${location.pathname}?${query(pick(choices, SCOPE))}` }, "Clear all")));
}
