// What all of the counter's views know of the shop: its menu, its details, its date and its currencies.
import { callOrKeep } from "./counter-offline.js";
import { currencySymbols, money } from "../shared/view.js";

export const state = { menu: null, shop: null, today: null };
const decimalsByCurrency = {};

/** Sends a request as `callOrKeep` does, and notes the decimals of the currencies that its reply names. */
export async function request(...parts) {
  const reply = await callOrKeep(...parts);
  Object.assign(decimalsByCurrency, reply.decimalsByCurrency);
  const currency = (reply.order ?? reply.menu)?.currency;
  if (currency && "currencyDecimals" in reply) decimalsByCurrency[currency] = reply.currencyDecimals;
  return reply;
}

/** The date comes from the daemon, because the tablet's clock and time zone may not be the shop's. */
export async function loadShop() {
  const [{ menu, shop }, { today }] = await Promise.all([request("GET", "/api/menu"), request("GET", "/api/today")]);
  Object.assign(state, { menu, shop, today });
}

/** Adds the parameters that have a value to a path. */
export function withQuery(path, parameters) {
  return `${path}?${new URLSearchParams(Object.entries(parameters).filter(([, value]) => value || value === 0))}`;
}

export const amount = (cents, currency) => money(cents, currency, decimalsByCurrency[currency]);

/** Writes an amount as it is typed into a field, such as 12.50. */
export function plainAmount(cents, currency) {
  return (cents / 10 ** decimalsByCurrency[currency]).toFixed(decimalsByCurrency[currency]);
}

/** Removes the currency's own code or symbol. Another's is left, and so is refused. */
function withoutSign(text, currency) {
  const signs = [currency, currencySymbols[currency] ?? currency];
  const sign = signs.find((own) => text.startsWith(own) || text.endsWith(own));
  return (sign ? text.replace(sign, "") : text).trim();
}

/** Reads an amount such as 12.50, 12,5 or £1,200. Throws a fault in the named field if the text is not one. */
export function parseAmount(text, currency, field) {
  const decimals = decimalsByCurrency[currency];
  const number = withoutSign(text.normalize("NFKC").trim().toUpperCase(), currency);
  // Where a currency has three decimals, 1,200 could be either of two amounts.
  const isGrouped = /^[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/.test(number) && (decimals < 3 || number.includes("."));
  const plain = isGrouped ? number.replaceAll(",", "") : number.replace(/,(?=\d\d?$)/, ".");
  const [, whole, fraction = ""] = /^(\d{0,10})(?:\.(\d*))?$/.exec(plain) ?? [];
  if ((whole || fraction) && fraction.length <= decimals) return Number(whole + fraction.padEnd(decimals, "0"));
  throw fieldFault(field, `must be an amount such as ${plainAmount(12 * 10 ** decimals, currency)}`);
}

/** Makes an error that a form shows beside a field, as it shows the daemon's. */
export const fieldFault = (field, message) => Object.assign(new Error(message), { fields: [{ field, message }] });

export const isDay = (text) => /^\d{4}-\d\d-\d\d$/.test(text) && new Date(text).toJSON()?.startsWith(text);

/** Formats a moment in the shop's time zone, or in the browser's if the shop names none. */
export function moment(timestamp) {
  const style = { dateStyle: "medium", timeStyle: "short", hourCycle: "h23", timeZone: state.shop.timeZone };
  return new Date(timestamp).toLocaleString("en", style);
}
