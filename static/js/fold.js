const PLAIN = { "’": "'", ß: "ss", ł: "l", ø: "o", đ: "d", ð: "d", þ: "th", æ: "ae", œ: "oe", ı: "i", ħ: "h" };

/** For matching what someone types: no case, accents or curly apostrophes, as in `rules.alphabet.fold`. */
export const fold = (text) =>
  text
    .toLowerCase()
    .normalize("NFKD")
    .replace(/[\u0300-\u036f]/g, "")
    .replace(/[^ -~]/g, (letter) => PLAIN[letter] ?? letter);
