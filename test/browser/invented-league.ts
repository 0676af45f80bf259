// Makes up a league of any size, with scores that are the same in every run.

const FIRST =
  "Ada Bruno Carmen Dmitri Elif Farid Grace Hiro Imani Jonas Keiko Luis Maeve Noor Otto Priya Quinn".split(" ");
const LAST = "Abbott Baptiste Chen Duarte Eriksen Fontaine Garcia Haddad Ito Jensen Kowalski Lund Moreau".split(
  " ",
);
const TEAMS =
  `Pin Pals,Split Happens,Gutter Gang,Lucky Strikes,Spare Parts,Turkey Hunters,Alley Cats,Ten Pins Down,\
Rolling Thunder,The Brooklyns,Pocket Rockets,Lane Rangers,Dry Boards,Second Arrow`.split(",");

/** Enters scores for `weeks` weeks, and schedules one more. `nameOf` may change the name of each team and member. */
export async function inventLeague(
  { leagues },
  { teams, teamSize, substitutes = 0, weeks = 1, nameOf = (name, _number) => name },
) {
  const bowlers = teams * teamSize;
  const league = await leagues.create({
    name: "Tuesday Night Mixed",
    rules: { teamSize, games: 3, handicap: { basis: 220, percent: 90 } },
    teams: upTo(teams).map((team) => ({ name: nameOf(TEAMS[team % TEAMS.length], team) })),
    members: upTo(bowlers + substitutes).map((member) => ({
      name: nameOf(`${FIRST[member % FIRST.length]} ${LAST[member % LAST.length]}`, member),
      team: member <= bowlers ? Math.ceil(member / teamSize) : undefined,
      enteringAverage: abilityOf(member),
    })),
  });
  await leagues.setSchedule(league, { firstDate: "2026-09-08", weeks: weeks + 1 });
  for (const week of upTo(weeks))
    for (const team of upTo(teams)) {
      const members = upTo(teamSize).map((place) => (team - 1) * teamSize + place);
      const lines = members.map((member) => ({
        member,
        games: upTo(3).map((game) => ({
          total: abilityOf(member) - 35 + (((member * 131 + week * 977 + game * 389) ** 2 % 1009) % 71),
        })),
      }));
      await leagues.setScores(league, { week, team }, { lines });
    }
  return league;
}

const upTo = (count) => Array.from({ length: count }, (_, index) => index + 1);
const abilityOf = (member) => 125 + ((member * 37) % 89);
