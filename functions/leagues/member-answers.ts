// The schemas of the responses about members' accounts, with examples.

import * as v from "valibot";
import { about, INTEGER, type Infer, pageOf, shape, TRUE } from "../http/answers.ts";

export const MyLeague = shape("A league in which an account is a member.", {
  id: v.string(),
  name: about("The league's name.", v.string()),
  member: about("The number of the account's member.", INTEGER),
  memberName: about("What the league calls them.", v.string()),
  average: about("The member's average, as in the standings.", INTEGER),
  unrated: v.optional(about("The member has no average yet, so this is the league's unknownAverage.", TRUE)),
});

export const MyLeaguePage = pageOf(MyLeague);

export const LeagueClaims = shape("The members of a league whom an account has claimed.", {
  members: about("Their numbers, in order.", v.array(INTEGER)),
});

export type MyLeague = Infer<typeof MyLeague>;
export type LeagueClaims = Infer<typeof LeagueClaims>;

const MY_LEAGUE = {
  id: "c3e8a6f0b215f0c2a9e7b1d4",
  name: "Tuesday Trios",
  member: 2,
  memberName: "Jennifer",
  average: 171,
};

export const EXAMPLES = {
  MemberCode: { code: "k7mt-4xpa" },
  MyLeague: MY_LEAGUE,
  MyLeaguePage: { items: [MY_LEAGUE] },
  LeagueClaims: { members: [2, 5] },
};
