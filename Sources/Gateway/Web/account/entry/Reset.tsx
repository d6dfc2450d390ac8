import {
  api,
  endSession,
  Field,
  Form,
  type FormValues,
  Link,
  Notice,
  navigate,
  t,
  toast,
  useQuery,
  useSearchParam,
} from "kit";
import { useState } from "react";
import { Entry } from "./Entry";
import { NewPassword } from "./NewPassword";

export default function Reset() {
  const [token] = useSearchParam("token");
  const reset = async (values: FormValues) => {
    await api("POST /auth/reset-password", { body: { token, password: values.raw("password") } });
    endSession();
    toast(t("Password changed. Sign in with it.", "Password cambiata. Usala per accedere."));
    navigate("/sign-in", { replace: true });
  };
  return (
    <Entry title={t("Reset your password", "Reimposta la password")}>
      {token ? (
        <Form submit={t("Set password", "Imposta password")} onSubmit={reset}>
          <NewPassword name="password" label={t("New password", "Nuova password")} />
        </Form>
      ) : (
        <RequestLink />
      )}
      <p className="entry-footer">
        <Link to="/sign-in">{t("Back to sign-in", "Torna all’accesso")}</Link>
      </p>
    </Entry>
  );
}

function RequestLink() {
  const [isSent, setSent] = useState(false);
  if (!useQuery("GET /capabilities").data?.sendsMail) {
    return (
      <Notice>
        {t(
          "This Magpie sends no mail. Ask its administrator for a reset link.",
          "Questo Magpie non invia e-mail. Chiedi un link all’amministratore.",
        )}
      </Notice>
    );
  }
  if (isSent)
    return (
      <Notice tone="good" icon="envelope">
        {t(
          "If that address has an account, a link is on its way.",
          "Se l’indirizzo ha un account, il link è in arrivo.",
        )}
      </Notice>
    );
  return (
    <Form
      submit={t("Send me a link", "Inviami un link")}
      onDone={() => setSent(true)}
      onSubmit={(values) => api("POST /auth/forgot-password", { body: { email: values.text("email") } })}
    >
      <Field name="email" type="email" label={t("E-mail", "E-mail")} autoComplete="email" required />
    </Form>
  );
}
