// Recognises what leagues write in place of a game that was not bowled: a word for an absence, or a blind score.

const BLIND = "blind|vacant|vacancy|absent|absentee|dummy|ghost";
const BLIND_SIGN = `${BLIND}|b|bl|bld|v|vac|a|ab|abs`;
const AWAY =
  "x{1,3}|\\?+|dnb|dnp|dns|ns|none|sick|ill|out|off|away|bye|hurt|injured|vacation|holiday|no ?show|" +
  "did ?n[o'’]t (bowl|play)|no (bowling|game|score)|postponed|cancell?ed|forfeit";

const ABSENCE = new RegExp(`^[([]?(${BLIND_SIGN}|${AWAY})[.)\\]]?$`, "i");
const SIGN = `[([]?(${BLIND_SIGN})[.:)\\]]?`;
const BLIND_SCORE = new RegExp(`^(${SIGN}[ -]?\\(?\\d{2,3}\\)?|\\d{2,3}[ -]?${SIGN}|[([]\\d{2,3}[)\\]])$`, "i");
const BLIND_WORD = new RegExp(`^(${BLIND})$`, "i");
// "Vacant 2", "Blind score", "Blind - Jo" and "Jo (absent)", but not a bowler called Blind Lemon.
const BLIND_NAME = new RegExp(
  `^(${BLIND})( ?(score|bowler|player|spot|#? ?\\d+))?$|^(${BLIND}) ?[-–:(]|[-–:(] ?(${BLIND})\\)?$|^\\W?bye( week| team| ?\\d+)?\\W?$`,
  "i",
);
// "Absent - used avg" and "took my blind score", but not "blind draw" or "Jo was absent".
const BLIND_NOTE =
  /^\(?(i was )?(blind|absent|vacant)( score)? ?([-–—:,;.()]|$)|^(absent )?(used|took) (my )?(blind|absentee)( score)?$|^(absent )?used (my )?(avg|average)\b/i;

/** True for a word such as "absent" or "DNB", and for a blind score such as b130, 130 A or (130). */
export function isAbsence(cell: string): boolean {
  return ABSENCE.test(cell) || BLIND_SCORE.test(cell);
}

/** Returns the pins that a league counts for a game's cell, whether they were bowled or are a blind score. */
export function pinsIn(cell: string): number {
  return Number(/\d+/.exec(cell)?.[0] ?? 0);
}

/** True for a name that stands in for a bowler who was not there. */
export function isBlindName(name: string): boolean {
  return BLIND_NAME.test(name);
}

/** True for a remark which says that its row's scores were not bowled. */
export function isBlindNote(cell: string): boolean {
  return isBlindWord(cell) || BLIND_NOTE.test(cell);
}

/** True for a word such as "blind" or "vacant", alone in its cell. */
export function isBlindWord(cell: string): boolean {
  return BLIND_WORD.test(cell);
}
