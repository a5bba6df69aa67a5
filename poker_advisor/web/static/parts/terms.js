// Each term explains itself when it is pointed at, touched or tabbed to.

import { el } from "./dom.js";

const TERMS = {
  bb: "Big blinds. They make hands of different stakes comparable.",
  "bb/100": "Big blinds per 100 hands: the usual measure of a win rate.",
  "Win rate": "Big blinds won per 100 hands, after rake. The true rate lies within the ± 19 times out of 20.",
  "All-in adjusted": "Your winnings if every all-in with cards to come had paid its equity. The gap is all-in luck.",
  Showdown: "Winnings in the hands that you took to a showdown.",
  "Non-showdown": "Winnings in the hands that ended, for you, without a showdown.",
  Rake: "What the site took from the pots that you won.",
  Sessions: "A pause of over 30 minutes ends a session.",
  EV: "Expected value: what an action wins on average from here on, in big blinds. Folding is worth 0.",
  "EV lost": "What your actions gave up against the best ones, from what you could know at the time. Close decisions count too, though they are not wrong.",
  Equity: "The share of the pot that a hand would win if all the cards were dealt with no more betting.",
  "Sound decisions": "Those that the solution also makes, or that lose too little to tell.",
  Solution: "The equilibrium: a strategy that no opponent can exploit, solved for the real pot, stacks and rake.",
  Pool: "All the opponents in your hands of these games, over all dates. A share of fewer than 10 chances is left out.",
  Range: "All the hands that a player may hold here. A cell is filled as high as its hand is likely.",
  Line: "Your actions by street: fold (F), check (X), call (C), bet (B) and raise (R).",
  Position: "UTG acts first before the flop, then the lojack (LJ), hijack (HJ), cutoff (CO), button (BTN) and the blinds (SB, BB).",
  Grade: "Beyond the solver's own error, an inaccuracy loses under 1 bb, a mistake under 5 bb, and a blunder more. A loss within that error is close.",
  Leak: "A kind of mistake that you make more often than chance would explain.",
  ROI: "Return on investment: what you won beyond the buy-ins, as a share of them.",
  Combos: "Combinations of two cards: 6 of a pair, 4 of a suited hand and 12 of an offsuit one.",
  Ante: "What each player pays before the cards are dealt, in big blinds.",
  Prizes: "A tournament's prizes, first place first. With them the solver plays for money (ICM) and not for chips.",
  Exploitability: "What a perfect opponent could gain against this strategy, as a share of the pot.",
  Lock: "Holds this player to a strategy of your choosing here, and solves everything else against it.",
};

export const explained = (text, meaning) => el("span.term", { tabindex: 0, "data-tip": meaning, "aria-description": meaning }, text);
export const term = (name, text = name) => explained(text, TERMS[name]);
export const meaningOf = (name) => TERMS[name];

const tip = el(".tip", { popover: "manual", role: "tooltip" });

function showTip({ target }) {
  const owner = target.closest?.("[data-tip]");
  if (!tip.isConnected) document.body.append(tip);
  tip.hidePopover();
  if (!owner) return;
  tip.textContent = owner.dataset.tip;
  tip.showPopover();
  const at = owner.getBoundingClientRect(), { offsetWidth: width, offsetHeight: height } = tip;
  tip.style.left = `${Math.max(8, Math.min(at.left + (at.width - width) / 2, innerWidth - width - 8))}px`;
  tip.style.top = `${at.top > height + 14 ? at.top - height - 6 : at.bottom + 6}px`;
}

for (const name of ["pointerover", "focusin", "scroll"]) addEventListener(name, showTip, true);
addEventListener("keydown", (event) => event.key === "Escape" && showTip({ target: document.body }));
