// Finding names as they are typed, in any of their forms, with slips forgiven.

const PLAIN_LETTERS = { ø: "o", ł: "l", đ: "d", ð: "d", þ: "th", æ: "ae", œ: "oe", ı: "i", ß: "ss" };

function wordsOf(text) {
  const plain = text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[\p{M}.'’øłđðþæœıß]/gu, (odd) => PLAIN_LETTERS[odd] ?? "");
  return plain.match(/[\p{L}\p{N}]+/gu) ?? [];
}

let searchable;

/** Matches as `{entity, name}`, where `name` is the form that matched. A whole name first, then by salience. */
function searchNames(query) {
  const asked = wordsOf(query);
  if (!asked.length) return [];
  searchable ??= entities.flatMap((entity) => namesOf(entity).map((name) => ({ entity, name, words: wordsOf(name) })));
  const matching = (fits) =>
    searchable.filter(({ words }) => asked.every((one) => words.some((word) => fits(one, word))));
  let found = matching((one, word) => word.startsWith(one));
  if (asked.length > 1) found = [...found.filter(({ words }) => words.join() === asked.join()), ...found];
  if (!found.length) found = matching((one, word) => withinSlips(one, word, (one.length >= 4) + (one.length >= 7)));
  const seen = new Set();
  return found.filter(({ entity }) => !seen.has(entity) && seen.add(entity));
}

/** Whether at most `slips` wrong, missing, extra or swapped letters part two words. */
function withinSlips(a, b, slips) {
  if (a === b) return true;
  if (!slips || Math.abs(a.length - b.length) > slips) return false;
  let same = 0;
  while (a[same] === b[same]) same++;
  const rest = (skipA, skipB) => withinSlips(a.slice(same + skipA), b.slice(same + skipB), slips - 1);
  return rest(1, 1) || rest(1, 0) || rest(0, 1) || (a[same] === b[same + 1] && a[same + 1] === b[same] && rest(2, 2));
}
