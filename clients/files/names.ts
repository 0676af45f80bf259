// Compares names. Games, rosters and league scores all follow this rule:
//
// - Case, spacing, the style of apostrophe and the Unicode form never matter: "ZOË  LI" is "Zoë Li".
// - Accents and punctuation do matter, because Rene and René may be two members of one club.
// - A name that matches nobody, but is similar to somebody's, gets a message that gives both spellings.

/** Returns a key that is equal for two names exactly when they are the same name. */
export function nameKey(name: string): string {
  return name.normalize("NFKC").toLowerCase().replace(/’/g, "'").replace(/\s+/g, " ").trim();
}
