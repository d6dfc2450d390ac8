import { ApiError, api, Button, beginSession, deviceName, Loading, messageOf, Notice, navigate, t } from "kit";
import { useEffect, useState } from "react";
import { Entry } from "./Entry";
import { takeTrip } from "./providers";

async function finishTrip() {
  const { provider, code, state, user } = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  history.replaceState(history.state, "", location.pathname);
  const trip = takeTrip();
  if (!trip || !provider || !code || !state) {
    throw new Error(
      t(
        "The sign-in was cancelled, or began in another tab.",
        "L’accesso è stato annullato o è iniziato in un’altra scheda.",
      ),
    );
  }
  const proof = { code, state, verifier: trip.verifier };
  if (trip.isLinking) {
    await api("POST /me/identities", { body: { provider, ...proof } });
  } else {
    const timeZone = Intl.DateTimeFormat().resolvedOptions().timeZone;
    const body = { ...proof, user, timeZone, deviceName: deviceName(), useCookie: true };
    beginSession(await api("POST /auth/providers/{provider}/finish", { provider, body }));
  }
  navigate(trip.next, { replace: true });
}

export default function ProviderCallback() {
  const [error, setError] = useState<unknown>();
  useEffect(() => void finishTrip().catch(setError), []);
  const isNewHere = error instanceof ApiError && error.field === "acceptTerms";
  return (
    <Entry title={t("Sign in", "Accedi")}>
      {error ? (
        <>
          <Notice tone={isNewHere ? "accent" : "bad"}>
            {isNewHere ? t("You have no account here yet.", "Non hai ancora un account qui.") : messageOf(error)}
          </Notice>
          <Button kind="primary" to={isNewHere ? "/register" : "/sign-in"}>
            {isNewHere ? t("Create an account", "Crea un account") : t("Try again", "Riprova")}
          </Button>
        </>
      ) : (
        <Loading />
      )}
    </Entry>
  );
}
