import type { FootballTeam } from "api-types";
import {
  Empty,
  List,
  PagedList,
  Row,
  Screen,
  SearchField,
  Section,
  t,
  tAs,
  usePaged,
  useSearchParam,
} from "kit";
import { NoChannelNotice } from "shared/channels/ChannelOffer";
import { Crest } from "../parts/MatchRow";
import { FollowButton, useFollowed } from "./FollowButton";

const row = (team: FootballTeam) => (
  <Row
    key={team.id}
    to={`/football/teams/${team.id}`}
    leading={<Crest team={team} />}
    title={team.name}
    actions={<FollowButton team={team} />}
  />
);

export default function Teams() {
  const [q, setQ] = useSearchParam("q");
  const teams = usePaged("GET /football/teams", { query: { q } });
  const followed = useFollowed();

  return (
    <Screen title={t("Teams")} back="/football">
      <p className="muted">{t("Follow a team to hear of its kick-offs, goals and results.")}</p>
      <SearchField label={t("Search teams")} value={q} onChange={setQ} />
      {!q && followed.length > 0 && (
        <Section title={tAs("several", "Followed")}>
          <NoChannelNotice />
          <List>{followed.map(row)}</List>
        </Section>
      )}
      <Section title={t("All teams")}>
        <PagedList query={teams} empty={<Empty icon="search" title={t("No team found")} />}>
          {row}
        </PagedList>
      </Section>
    </Screen>
  );
}
