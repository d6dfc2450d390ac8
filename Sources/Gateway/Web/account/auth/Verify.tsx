import { api, Button, currentUser, Form, Notice, t, useSearchParam } from "kit";
import { useState } from "react";
import { AuthLayout } from "./AuthLayout";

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
    <AuthLayout title={t("Confirm your address")}>
      {isDone ? (
        <>
          <Notice tone="good" icon="check-circle">
            {t("Your address is confirmed.")}
          </Notice>
          <Button kind="primary" to="/">
            {t("Open Magpie")}
          </Button>
        </>
      ) : (
        <Form submit={t("Confirm")} onSubmit={verify} />
      )}
    </AuthLayout>
  );
}
