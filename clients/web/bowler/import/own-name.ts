// Finds an account's own name among the players of a file, as the first answer to "Whose games are yours".

import { closestByName, firstNameFirst, isSimilarName } from "../../../files/similar-names.ts";

/**
 * Returns the one name that is `own`, however it is spelled or ordered. Failing that, a first name alone matches
 * a full name: Mei finds Mei Chen, and Mei Chen finds Mei, but never Mei Wong. Returns undefined if several match.
 */
export function ownNameAmong(names: readonly string[], own: string): string | undefined {
  const people = names.map((written) => ({ written, name: firstNameFirst(written) }));
  const wanted = firstNameFirst(own);
  const [firstName = ""] = wanted.split(" ");
  const closest = closestByName(people, wanted);
  const sharesFirstName = ({ name }: { name: string }) =>
    isSimilarName(name, firstName) || isSimilarName(name.split(" ")[0] ?? "", wanted);
  const [found, ...others] = closest.length > 0 ? closest : people.filter(sharesFirstName);
  return others.length === 0 ? found?.written : undefined;
}
