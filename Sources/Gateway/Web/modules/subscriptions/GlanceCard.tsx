import { Button, List, Loaded, signInPath, t, usePolling, useQuery, useUser } from "kit";
import { RenewalRow } from "./parts";

export default function GlanceCard() {
  const user = useUser();
  const overview = useQuery("GET /subscriptions/overview", !!user && {});
  usePolling(overview, 3600);
  if (!user)
    return <Button to={signInPath()}>{t("Sign in to see your renewals", "Accedi per vedere i tuoi rinnovi")}</Button>;
  return (
    <Loaded query={overview}>
      {({ nextRenewals }) =>
        nextRenewals.length === 0 ? (
          <Button to="/subscriptions/new">{t("Add a subscription", "Aggiungi un abbonamento")}</Button>
        ) : (
          <List>
            {nextRenewals.slice(0, 4).map((renewal) => (
              <RenewalRow key={renewal.subscriptionId} renewal={renewal} />
            ))}
          </List>
        )
      }
    </Loaded>
  );
}
