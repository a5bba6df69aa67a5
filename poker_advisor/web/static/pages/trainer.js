// One question at a time: a deck, or one of the user's leaks.

import { SCOPE, address, change, pick, refresh } from "../address.js";
import { head, input, select, waitFor } from "../controls.js";
import { advice, verdictBox } from "../parts/advice.js";
import { CLASSES, actionColours, actionKey, classOf, strategyGrid } from "../parts/cards.js";
import { el } from "../parts/dom.js";
import { capital, cost, figure, percent } from "../parts/format.js";
import { replayer } from "../parts/replayer.js";
import { meaningOf } from "../parts/terms.js";
import { button, dataTable, empty, icon, meter, panel, primary, segments, tile } from "../parts/widgets.js";
import { call, known } from "../server.js";

const DRILL = [...SCOPE, "deck", "pos", "players", "stack", "seed", "spot", "response"];
const KINDS = ["fold", "check", "call", "bet", "raise"];
const UNSEATED = ["mistakes", "pot-odds"], OWN_SIZE = ["bubbles", "final-tables"], DEEP = ["mix", "preflop", "raked"];

export const trainerHead = (chosen, text) => head("Trainer", text,
  segments("Drill", [...Object.entries(known.vocabulary.decks), ["play", "Whole hands"], ["progress", "Progress"]], chosen,
    (name) => (name in known.vocabulary.decks ? address("trainer", { deck: name }) : `/${name}`)));

export function answerButtons(names, answer) {
  const colours = actionColours(names);
  return el(".answers", names.map((name, place) =>
    button([name, el("kbd", place + 1)], () => answer(place), { style: `background: ${colours[place]}`, "data-key": place + 1 })));
}

export const nextButton = (text, action) => primary([text, el("kbd", "Space")], action, { class: "primary large", "data-key": " " });

function playsGrid(plays, hole) {
  const names = KINDS.filter((kind) => Object.values(plays).some((play) => kind in play));
  const hands = CLASSES.map((name) => plays[name] && { reach: 1, mix: names.map((kind) => plays[name][kind] ?? 0) });
  return [strategyGrid("How each hand plays", names, hands, { marked: classOf(hole) }), actionKey(names)];
}

function tableChoices(choices) {
  const deck = choices.deck ?? "mix", players = choices.players ?? 6;
  return !UNSEATED.includes(deck) && [
    !OWN_SIZE.includes(deck) && select("players", Object.keys(known.vocabulary.seats).map((count) => [count, `${count} players`]), players, (count) => change({ players: count, pos: null })),
    select("pos", [["", "Any seat"], ...known.vocabulary.seats[players] ?? []]),
    DEEP.includes(deck) && el("label.row", input("stack", { type: "number", min: 40, max: 200, placeholder: "100", class: "short" }), el("span.muted", "bb deep")),
  ];
}

export async function trainer(choices) {
  if (OWN_SIZE.includes(choices.deck)) choices = { ...choices, players: 8 }; // For the seats on offer.
  const drill = pick(choices, DRILL), data = await call("question", drill), { hand, verdict, score, number } = data;
  const reply = (choice) => waitFor(() => call("reply", { ...drill, number, choice }), refresh);
  const [title, verbs] = known.vocabulary.spots[choices.spot] ?? [];
  const top = [
    trainerHead(choices.spot ? null : choices.deck ?? "mix"),
    el(".row.apart",
      el(".row", choices.spot
        ? [el("span.badge.ungraded", choices.response ? `Your leak: ${title}, when you ${verbs[choices.response]}` : title), el("a", { href: address("leaks", pick(choices, SCOPE)) }, "Back to your leaks")]
        : tableChoices(choices)),
      score.answers > 0 && el("p.score", el("b", `${figure(score.right)} of ${figure(score.answers)}`), el("span.muted", ` right · ${cost(score.loss_bb)} bb lost`))),
  ];
  if (!hand) return [top, panel(null, null, empty("trainer", "Nothing to ask here", data.nothing, primary("Drill the basics", "/trainer"), button("Grade your hands", "/leaks")))];
  const study = verdict?.study && button([icon("study"), "Study this spot"], address("study", verdict.study), { "data-key": "s", title: "Study this spot (s)" });
  const atEnd = verdict
    ? [
      advice(verdict.turn, hand.hole, [study], { box: [verdictBox(verdict.mark, ...verdict.headline), verdict.hindsight && el("p.muted", verdict.hindsight)] }),
      verdict.plays && playsGrid(verdict.plays, hand.hole),
    ]
    : [verdictBox("ungraded", "What do you do?", "Click an answer, or press its number. Every action that the solution mixes in is right.")];
  const controls = verdict ? el(".answers", nextButton("Next", () => reply())) : answerButtons(data.choices, reply);
  return [top, panel(data.title, data.setting, replayer(hand, { step: hand.steps.length, atEnd, controls }))];
}

export async function progress() {
  const { decks, weakest, backlog } = await call("drill_progress"), tried = decks.filter((deck) => deck.answers);
  const figures = [
    { title: "", cell: (row) => meter(row.right / row.answers, "var(--up)"), style: "bar optional" },
    { title: "Right", cell: (row) => el("b", percent(row.right / row.answers)), style: "number" },
    { title: "Answers", cell: (row) => figure(row.answers), style: "number" },
    { title: "Lost, bb", tip: meaningOf("EV lost"), cell: (row) => cost(row.loss_bb), style: "number" },
  ];
  const open = ({ deck }) => ({ hands: "/play", spots: "/leaks" })[deck] ?? address("trainer", { deck });
  return [
    trainerHead("progress", "Your own mistakes come back just before you would forget them."),
    el(".tiles",
      tile("Mistakes due", figure(backlog.due), null, el("a", { href: "/trainer?deck=mistakes" }, "Drill them")),
      tile("New", figure(backlog.new), null, "never asked yet"),
      tile("Back shortly", figure(backlog.later - backlog.learnt), null, "within minutes"),
      tile("Learnt", figure(backlog.learnt), null, "asked again in days or months")),
    tried.length
      ? el(".columns",
        panel("By drill", null, dataTable([{ title: "Drill", cell: (row) => row.name }, ...figures], tried, { open })),
        weakest.length > 0 && panel("Weakest topics", null, dataTable([{ title: "Topic", cell: (row) => [capital(row.topic), el("small.muted", ` ${row.name}`)], style: "wrap" }, ...figures.slice(1)], weakest.slice(0, 12))))
      : panel(null, null, empty("trainer", "No answers yet", "Each answer is saved as you give it, and counts here.", primary("Start drilling", "/trainer"))),
  ];
}
