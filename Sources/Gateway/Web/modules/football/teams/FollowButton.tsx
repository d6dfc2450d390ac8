import type { FootballTeam } from "api-types";
import { api, Button, navigate, signInPath, t, useQuery, useUser } from "kit";

export const useFollowed = () =>
  useQuery("GET /football/follows", useUser() ? { query: { limit: 200 } } : false).data?.items ?? [];

export function FollowButton({ team: { id: teamId, name } }: { team: FootballTeam }) {
  const user = useUser();
  const isFollowed = useFollowed().some(({ id }) => id === teamId);
  const toggle = () => {
    if (!user) return navigate(signInPath());
    return api(isFollowed ? "DELETE /football/follows/{teamId}" : "PUT /football/follows/{teamId}", { teamId });
  };
  return (
    <Button
      small
      icon={isFollowed ? "star-fill" : "star"}
      label={`${t("Follow", "Segui")} ${name}`}
      pressed={isFollowed}
      onClick={toggle}
    />
  );
}
