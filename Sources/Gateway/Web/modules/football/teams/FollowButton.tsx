import type { FootballTeam } from "api-types";
import { api, Button, largestPage, navigate, signInPath, t, useQuery, useUser } from "kit";

export function useFollowed() {
  const user = useUser();
  const follows = useQuery(
    "GET /football/follows",
    user ? { query: { limit: largestPage } } : false,
  );
  return follows.data?.items ?? [];
}

export function FollowButton({ team: { id: teamId, name } }: { team: FootballTeam }) {
  const user = useUser();
  const isFollowed = useFollowed().some(({ id }) => id === teamId);

  const toggle = () => {
    if (!user) return navigate(signInPath());
    return api(
      isFollowed ? "DELETE /football/follows/{teamId}" : "PUT /football/follows/{teamId}",
      { teamId },
    );
  };

  return (
    <Button
      small
      icon={isFollowed ? "star-fill" : "star"}
      label={t("Follow {name}", { name })}
      pressed={isFollowed}
      onClick={toggle}
    />
  );
}
