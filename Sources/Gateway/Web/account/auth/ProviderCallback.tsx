import {
  ApiError,
  api,
  Button,
  beginSession,
  browserTimeZone,
  deviceName,
  Loading,
  messageOf,
  Notice,
  navigate,
  t,
} from "kit";
import { useEffect, useState } from "react";
import { AuthLayout } from "./AuthLayout";
import { takePendingSignIn } from "./providers";

async function finishSignIn() {
  const { provider, code, state, user } = Object.fromEntries(
    new URLSearchParams(location.hash.slice(1)),
  );
  history.replaceState(history.state, "", location.pathname);
  const pending = takePendingSignIn();
  const hasAnswer = provider && code && state;
  if (!pending || !hasAnswer) {
    throw new Error(t("The sign-in was cancelled, or began in another tab."));
  }
  const proof = { code, state, verifier: pending.verifier };
  if (pending.isLinking) {
    await api("POST /me/identities", { body: { provider, ...proof } });
  } else {
    const timeZone = browserTimeZone();
    const body = { ...proof, user, timeZone, deviceName: deviceName(), useCookie: true };
    beginSession(await api("POST /auth/providers/{provider}/finish", { provider, body }));
  }

  navigate(pending.next, { replace: true });
}

export default function ProviderCallback() {
  const [error, setError] = useState<unknown>();
  useEffect(() => void finishSignIn().catch(setError), []);
  const isNewHere = error instanceof ApiError && error.field === "acceptTerms";

  return (
    <AuthLayout title={t("Sign in")}>
      {error ? (
        <>
          <Notice tone={isNewHere ? "accent" : "bad"}>
            {isNewHere ? t("You have no account here yet.") : messageOf(error)}
          </Notice>
          <Button kind="primary" to={isNewHere ? "/register" : "/sign-in"}>
            {isNewHere ? t("Create an account") : t("Try again")}
          </Button>
        </>
      ) : (
        <Loading />
      )}
    </AuthLayout>
  );
}
