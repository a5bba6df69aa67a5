// Numbers, money and times as people read them.

import { el } from "./dom.js";

export const STREETS = ["preflop", "flop", "turn", "river"];
export const capital = (text) => text[0].toUpperCase() + text.slice(1);
export const sum = (values) => values.reduce((a, b) => a + b, 0);

// Making a format takes far longer than using it.
const formats = new Map();
function written(value, options) {
  const key = JSON.stringify(options);
  if (!formats.has(key)) formats.set(key, new Intl.NumberFormat("en", options));
  return formats.get(key).format(value).replace("-", "−");
}

export const figure = (value, most = 1, least = 0) =>
  written(value, { maximumFractionDigits: most, minimumFractionDigits: least, signDisplay: "negative" });
export const fixed = (value, digits = 1) => (value === null || value === undefined ? "–" : figure(value, digits, digits));
export const signed = (value, digits = 1) => (Number(value.toFixed(digits)) > 0 ? "+" : "") + fixed(value, digits);
export const percent = (share, digits = 0) => (Number.isFinite(share) ? `${fixed(100 * share, digits)}%` : "–");
export const cost = (loss) => fixed(loss, loss < 0.995 ? 2 : 1);
export const counted = (count, noun) => `${figure(count)} ${noun}${count === 1 ? "" : "s"}`;
export const toned = (value, text = signed(value)) => el("span", { class: value > 0 ? "up" : value < 0 ? "down" : "muted" }, text);

// Without a currency, it is chips.
export function money(value, currency, signDisplay = "exceptZero", digits = 2) {
  const known = /^[A-Z]{3}$/.test(currency ?? "");
  const style = known ? { style: "currency", currency } : {};
  const text = written(value, { ...style, signDisplay, minimumFractionDigits: currency ? digits : 0, maximumFractionDigits: digits });
  return currency && !known ? `${text} ${currency}` : text;
}

// A time is on the clock of its history, so it is never moved to another zone.
function dated(options) {
  const { format } = new Intl.DateTimeFormat("en-GB", { ...options, timeZone: "UTC" });
  return (time) => (time ? format(new Date(`${time}Z`)) : "–");
}
export const day = dated({ dateStyle: "medium" });
export const moment = dated({ dateStyle: "medium", timeStyle: "short" });
export const duration = (hours) => (hours < 1 ? `${Math.round(60 * hours)} min` : `${figure(hours)} h`);

const SITES = { pokerstars: "PokerStars", ggpoker: "GGPoker", ipoker: "iPoker", wpn: "WPN", pokerth: "PokerTH", coinpoker: "CoinPoker", pokernow: "PokerNow" };
export const siteName = (site) => (Object.hasOwn(SITES, site) ? SITES[site] : capital(site || "?"));
