import { api, Button, currentUser, Form, Notice, t, useSearchParam } from "kit";
import { useState } from "react";
import { Entry } from "./Entry";

/** It takes a tap, so that a mail scanner which opens the link confirms nothing. */
export default function Verify() {
  const [token] = useSearchParam("token");
  const [isDone, setDone] = useState(false);
  const verify = async () => {
    await api("POST /auth/verify", { body: { token } });
    if (currentUser.get()) currentUser.set(await api("GET /me"));
    setDone(true);
  };
  return (
    <Entry title={t("Confirm your address", "Conferma il tuo indirizzo")}>
      {isDone ? (
        <>
          <Notice tone="good" icon="check-circle">
            {t("Your address is confirmed.", "Il tuo indirizzo è confermato.")}
          </Notice>
          <Button kind="primary" to="/">
            {t("Open Magpie", "Apri Magpie")}
          </Button>
        </>
      ) : (
        <Form submit={t("Confirm", "Conferma")} onSubmit={verify} />
      )}
    </Entry>
  );
}
