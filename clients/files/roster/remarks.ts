// Takes out what people write beside a bowler's name: a captain's mark, a phone number or an e-mail address.

const ROLE = "(?:team |co-?|vice[ -])?(?:captain|capt|cpt)\\.?";
const CAPTAIN = new RegExp(`[([](?:c|${ROLE})[)\\]]|©|(?:,| [–—-]) ?${ROLE}(?=$| ?[\\d(,;–—-])`, "giu");
const ROLE_ALONE = new RegExp(`^${ROLE}$`, "i");
// An average may stand just before or after a phone number, so each form of number has a known length.
const PHONE_FORMS = [
  /(?:\+?1[ .-])?(?:\(\d{3}\) ?|[2-9]\d\d[.-]|[3-9]\d\d )\d{3}[ .-]\d{4}/,
  /[2-9]\d\d \d{3} \d{4}|\d{3}[.-]\d{4}/,
  /(?:\+\d|\(?0)(?:[ ./()-]{0,2}\d){9}(?: ?\d(?!\d\d\b))?\d*/,
  /(?:0\d{1,4}[ /-])?\d{6,}/,
];
const PHONE = new RegExp(
  `(?:\\b(?:tel|ph|phone|cell|mob|mobile)\\.?:? ?)?(?<!\\d)(?:${PHONE_FORMS.map(({ source }) => source).join("|")})(?!\\d)`,
  "gi",
);
const EMAIL = /(?<![^\s(<,;])[^\s@(<,;]+@[\w-]+(?:\.[\w-]+)+/g;
const EMPTY_BRACKETS = /\( ?\)|< ?>/g;
// The lookbehind lets a match start only where a run starts. Without it, a long run takes quadratic time.
const LOOSE_ENDS = /^[ ,–—-]+|(?<![ ,:/–—-])[ ,:/–—-]+$/g;

/** Returns "Ann Lee 150" for "Ann Lee (C) 150 555-1234". Text with no remark is returned as it is. */
export function withoutRemarks(text: string): string {
  const bare = text.replace(EMAIL, "").replace(PHONE, "").replace(CAPTAIN, "");
  return bare === text
    ? text
    : bare.replace(EMPTY_BRACKETS, "").replace(LOOSE_ENDS, "").replace(/\s+/g, " ").trim();
}

export function meansCaptain(cell: string): boolean {
  return ROLE_ALONE.test(cell);
}
