import {
  api,
  beginSession,
  Checkbox,
  deviceName,
  Field,
  Form,
  type FormValues,
  Link,
  language,
  Notice,
  Redirect,
  signInPath,
  t,
  useQuery,
  useSearchParam,
  useUser,
} from "kit";
import { useState } from "react";
import { Entry } from "./Entry";
import { NewPassword } from "./NewPassword";
import { ProviderButtons } from "./providers";

export default function Register({ setupToken }: { setupToken?: string }) {
  const [next] = useSearchParam("next", "/");
  const [invitation] = useSearchParam("invitation");
  const [acceptTerms, setAcceptTerms] = useState(false);
  const { registration, termsUrl } = useQuery("GET /capabilities").data ?? {};
  if (useUser()) return <Redirect to={next} />;

  const register = async (values: FormValues) => {
    const body = {
      firstName: values.text("firstName"),
      lastName: values.text("lastName"),
      email: values.text("email"),
      password: values.raw("password"),
      acceptTerms,
      invitation: invitation || undefined,
      setupToken,
      language,
      timeZone: Intl.DateTimeFormat().resolvedOptions().timeZone,
      deviceName: deviceName(),
      useCookie: true,
    };
    beginSession(await api("POST /auth/register", { body }));
  };
  const terms = t("terms of use", "condizioni d’uso");
  const mayRegister = setupToken || registration === "open" || (registration === "invitation" && invitation);
  return (
    <Entry title={setupToken ? t("Set up Magpie", "Configura Magpie") : t("Create an account", "Crea un account")}>
      {setupToken && (
        <Notice>{t("This account will be the administrator.", "Questo account sarà l’amministratore.")}</Notice>
      )}
      {mayRegister ? (
        <Form submit={t("Create account", "Crea account")} onSubmit={register}>
          <div className="pair">
            <Field name="firstName" label={t("First name", "Nome")} autoComplete="given-name" required />
            <Field name="lastName" label={t("Last name", "Cognome")} autoComplete="family-name" required />
          </div>
          <Field name="email" type="email" label={t("E-mail", "E-mail")} autoComplete="email" required />
          <NewPassword name="password" label={t("Password", "Password")} />
          <Checkbox
            required
            checked={acceptTerms}
            onChange={setAcceptTerms}
            label={
              <>
                {t("I accept the", "Accetto le")} {termsUrl ? <Link to={termsUrl}>{terms}</Link> : terms}
              </>
            }
          />
        </Form>
      ) : (
        <Notice>
          {t(
            "Registration is not open here. Ask the administrator for an invitation.",
            "Qui le registrazioni non sono aperte. Chiedi un invito all’amministratore.",
          )}
        </Notice>
      )}
      {mayRegister && !setupToken && (
        <ProviderButtons next={next} registration={{ acceptTerms, invitation: invitation || undefined }} />
      )}
      <p className="entry-footer">
        {t("Have an account?", "Hai già un account?")}{" "}
        <Link to={signInPath(setupToken ? undefined : next)} replace>
          {t("Sign in", "Accedi")}
        </Link>
      </p>
    </Entry>
  );
}
