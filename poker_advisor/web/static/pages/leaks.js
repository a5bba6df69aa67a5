import { SCOPE, address, changed, pick, refresh } from "../address.js";
import { gradeButton, handTable, head, noHands } from "../controls.js";
import { scopeBar } from "../filters.js";
import { el } from "../parts/dom.js";
import { counted, day, figure, percent } from "../parts/format.js";
import { gradeTiles, leakCard, lossPanels } from "../parts/leaks.js";
import { term } from "../parts/terms.js";
import { button, empty, icon, iconButton, meter, panel, primary, tile } from "../parts/widgets.js";
import { call, known } from "../server.js";

const COSTLIEST = 6;
const CHANGES = { shrank: ["right", "It has shrunk"], grew: ["blunder", "It has grown"], unclear: ["close", "Too early to tell"] };

function drilledCard(each, scope) {
  const { spot, response, verb, before, since } = each, [style, words] = CHANGES[each.change];
  const side = (title, habit, otherwise) => el(".stack.tight", el("p.muted.small", title), habit.chances ? [
    el("p.figure", percent(habit.times / habit.chances), el("small", ` solution ${percent(habit.solution)}`)),
    el("p.muted.small", `${counted(habit.chances, "chance")}, ${counted(habit.mistakes, "mistake")}`),
  ] : el("p.muted", otherwise));
  const forget = () => call("focus", { ...scope, spot, response, wanted: false }).then(refresh);
  return panel([`${each.title}: how often you ${verb} `, el(`span.badge.${style}`, words)],
    el(".row", button("Drill again", address("trainer", { ...scope, spot, response })), iconButton("close", "Stop following this leak", forget)),
    el(".tiles",
      side(each.after ? `Up to ${day(each.after)}, before the drill` : "Before the drill", before, "No graded hand in these dates."),
      side("At the tables since", since, each.ungraded ? `${counted(each.ungraded, "new hand")} to grade.` : "Play some more hands, and grade them.")));
}

export async function leaks(choices) {
  const scope = pick(choices, SCOPE), data = await call("leaks", scope), { overview } = data, left = data.hands - data.graded;
  const open = (more) => address("hands", { ...scope, grade: "inaccuracy", sort: "loss", ...more });
  const top = [
    head("Leaks", "The habits that cost you most, each with its evidence.", data.graded > 0 && left > 0 && gradeButton(`Grade the other ${figure(left)}`, scope)),
    el(".row", scopeBar(choices)),
  ];
  if (!data.hands) return [top, noHands("leaks")];
  if (!data.graded) {
    const title = known.status.grading.stage ? "The first hands are being graded" : "Grade your hands to find your leaks";
    return [top, panel(null, null, empty("leaks", title,
      "The solver goes through each of your decisions, the latest hands first. It works in the background, and you can stop and go on at any time. Close your poker client first: some sites forbid solvers while it runs.",
      gradeButton(`Grade ${counted(data.hands, "hand")}`, scope)))];
  }
  const actions = ({ spot, response, habit }) => [
    primary([icon("trainer"), "Drill it"], address("trainer", { ...scope, spot, response })),
    button(`See the ${counted(habit.mistakes, "mistake")}`, open({ spot, response })),
    button("Compare", address("spots", { ...scope, spot })),
  ];
  const shown = overview.leaks.slice(0, choices.all ? Infinity : COSTLIEST);
  const none = empty("leaks", "No leak has enough evidence yet",
    `A leak takes at least five mistakes of one kind, and more of them than chance would explain. ${left ? "Most show after a few hundred graded hands." : "Add more hands to find some."}`);
  return [
    top,
    el(".tiles", gradeTiles(overview),
      tile(term("Leak", "Leaks"), figure(overview.leaks.length), null, "with enough evidence"),
      tile("Hands graded", figure(data.graded), `of ${figure(data.hands)}`, meter(data.graded / data.hands))),
    data.drilled.length > 0 && [el("h2", "What you are working on"), data.drilled.map((each) => drilledCard(each, scope)), el("h2", "Your leaks")],
    overview.leaks.length ? el("ol.stack", shown.map((leak, rank) => leakCard(leak, rank, actions(leak)))) : panel(null, null, none),
    shown.length < overview.leaks.length && el(".row.centre", button(`Show all ${figure(overview.leaks.length)}`, changed({ all: true }))),
    el(".columns", lossPanels(overview.parts, (by, name) => open(by === "position" ? { position: name } : { spot: name }))),
    data.costliest.length > 0 && panel("Costliest hands", el("a", { href: open() }, "All mistakes"), handTable(data.costliest, choices)),
  ];
}
