// Compares text as the daemon's searches do, for the pages that also search with no network.

/** @type {Record<string, string>} The letters that taking away an accent does not make plain. */
const plainLetters = {
  æ: "ae", œ: "oe", ß: "ss", ø: "o", đ: "d", ð: "d", ħ: "h", ı: "i", ŀ: "l", ł: "l", ŧ: "t", ς: "σ", "’": "'",
};

/**
 * The text in lower case and without accents.
 * @param {string} text
 */
export function folded(text) {
  const bare = text.toLowerCase().normalize("NFD").replace(/[\u0300-\u036f]/g, "").normalize();
  return Array.from(bare, (letter) => plainLetters[letter] ?? letter).join("");
}
