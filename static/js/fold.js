/** For matching what someone types: no case, accents or curly apostrophes, as in `journal.syntax.fold`. */
export const fold = (text) =>
  text
    .toLowerCase()
    .normalize("NFKD")
    .replace(/[\u0300-\u036f]/g, "")
    .replaceAll("’", "'")
    .replaceAll("ß", "ss");
