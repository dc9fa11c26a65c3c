// Turns what an owner types into an amount of a currency's smallest unit, and back.
import { money } from "../shared/view.js";

/** The currencies that do not have two decimals in ISO 4217. A browser's own figures differ from the daemon's. */
const codesByDecimals = {
  0: "BIF CLP DJF GNF ISK JPY KMF KRW PYG RWF UGX UYI VND VUV XAF XOF XPF",
  3: "BHD IQD JOD KWD LYD OMR TND",
  4: "CLF UYW",
};

/** @param {string} currency */
export const decimalsOf = (currency) =>
  Number(Object.entries(codesByDecimals).find(([, codes]) => codes.split(" ").includes(currency))?.[0] ?? 2);

/**
 * @param {number} amount
 * @param {string} currency
 */
export const priceText = (amount, currency) => money(amount, currency, decimalsOf(currency));

/**
 * The amount without its currency, such as `3.50`.
 * @param {number} amount
 * @param {string} currency
 */
export const figure = (amount, currency) => (amount / 10 ** decimalsOf(currency)).toFixed(decimalsOf(currency));

/** @param {string} text Gives it with ASCII digits, whichever keyboard typed them. */
export const plainDigits = (text) =>
  text
    .normalize("NFKC")
    .replace(/[٠-٩۰-۹]/g, (digit) => String(digit.charCodeAt(0) % 16))
    .replace("٫", ".")
    .trim();

/** @param {string} currency The ways to write it beside a number, longest first. */
function signsOf(currency) {
  const signs = ["symbol", "narrowSymbol"].map((currencyDisplay) => {
    const parts = new Intl.NumberFormat("en", { style: "currency", currency, currencyDisplay }).formatToParts(1);
    return parts.find(({ type }) => type === "currency")?.value ?? currency;
  });
  return [currency, ...signs].map((sign) => sign.normalize("NFKC").toUpperCase());
}

/**
 * Reads a price such as `3.50`, `3,50`, `£3.50` or `1 200`. One that could mean two amounts is not guessed at.
 * @param {string} text
 * @param {string} currency
 * @returns {{amount: number} | {fault: string}}
 */
export function readPrice(text, currency) {
  const decimals = decimalsOf(currency);
  const example = { fault: `Type a price such as ${figure(350 * 10 ** Math.max(0, decimals - 2), currency)}.` };
  const bare = signsOf(currency)
    .reduce((rest, sign) => rest.replace(sign, ""), plainDigits(text).toUpperCase())
    .trim();

  const [, before, mark, after] = /^([1-9]\d{0,2})([.,])(\d{3})$/.exec(bare) ?? [];
  if (mark && decimals > 0 && !(decimals > 2 && mark === ".")) {
    const smaller = figure(Math.round(Number(`${before}.${after}`) * 10 ** decimals), currency);
    return { fault: `That could mean two prices. Type ${smaller} or ${before}${after}.` };
  }
  const grouped = /^([1-9]\d{0,2}([., '’])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d+))?$/.exec(bare);
  const plain = /^(?=.*\d)(\d*)(?:[.,](\d*))?$/.exec(bare);
  const parts = grouped && !(mark && decimals > 0) ? [grouped[1].replace(/\D/g, ""), grouped[3]] : plain?.slice(1);
  if (!parts) return example;
  const [whole, fraction = ""] = parts;
  if (/[1-9]/.test(fraction.slice(decimals))) {
    return { fault: `Prices in ${currency} have ${decimals || "no"} decimals.` };
  }
  const amount = Number(whole + fraction.slice(0, decimals).padEnd(decimals, "0"));
  return Number.isSafeInteger(amount) ? { amount } : example;
}
