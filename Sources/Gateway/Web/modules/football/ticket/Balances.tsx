import { Avatar, joinFacts, List, Row, Section, t, tAs, usePaged } from "kit";
import { formatFigure } from "./draft";

/** The user's play money, ranked among their household's. */
export function Balances() {
  const balances = usePaged("GET /football/balances").data?.items;
  if (!balances) return null;
  return (
    <Section title={balances.length > 1 ? t("Household table") : tAs("play money", "Balance")}>
      <List>
        {balances.map(({ player, balance, inPlay, won, lost }) => (
          <Row
            key={player.id}
            leading={<Avatar src={player.avatarUrl} name={player.name ?? player.username} />}
            title={player.name ?? player.username}
            detail={joinFacts(
              t("{won} won, {lost} lost", { won, lost }),
              Number(inPlay) > 0 && t("{amount} in play", { amount: formatFigure(inPlay) }),
            )}
            value={<strong>{formatFigure(balance)}</strong>}
          />
        ))}
      </List>
    </Section>
  );
}
