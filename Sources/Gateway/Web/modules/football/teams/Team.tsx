import {
  addDays,
  Empty,
  Loaded,
  PagedList,
  Screen,
  Section,
  t,
  today,
  usePaged,
  useParam,
  useQuery,
} from "kit";
import { Articles } from "../parts/Articles";
import { useLiveFootball } from "../parts/live";
import { MatchRow } from "../parts/MatchRow";
import { FollowButton } from "./FollowButton";

const pastDaysShown = 35;
const articlesShown = 5;

export default function Team() {
  const id = useParam("id");
  const team = useQuery("GET /football/teams/{id}", { id });
  const matches = usePaged("GET /football/matches", {
    query: { teamId: id, from: addDays(today(), -pastDaysShown) },
  });
  const news = useQuery("GET /football/news", { query: { teamId: id } });
  const articles = news.data?.articles.slice(0, articlesShown);
  useLiveFootball();

  return (
    <Screen
      title={team.data?.name ?? t("Team")}
      back="/football/teams"
      actions={team.data && <FollowButton team={team.data} />}
    >
      {!!articles?.length && (
        <Section title={t("In the news")}>
          <Articles articles={articles} />
        </Section>
      )}
      <Loaded query={team}>
        {() => (
          <PagedList
            query={matches}
            empty={<Empty icon="calendar-event" title={t("No recent or coming matches")} />}
          >
            {(match) => <MatchRow key={match.id} match={match} withDate />}
          </PagedList>
        )}
      </Loaded>
    </Screen>
  );
}
