import {
  api,
  beginSession,
  browserRegion,
  browserTimeZone,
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
  TextWithLink,
  t,
  useQuery,
  useSearchParam,
  useUser,
} from "kit";
import { useState } from "react";
import { AuthLayout } from "./AuthLayout";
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
      region: browserRegion,
      timeZone: browserTimeZone(),
      deviceName: deviceName(),
      useCookie: true,
    };
    beginSession(await api("POST /auth/register", { body }));
  };

  const isInvited = registration === "invitation" && invitation;
  const mayRegister = setupToken || registration === "open" || isInvited;

  return (
    <AuthLayout title={setupToken ? t("Set up Magpie") : t("Create an account")}>
      {setupToken && <Notice>{t("This account will be the administrator.")}</Notice>}
      {mayRegister ? (
        <Form submit={t("Create account")} onSubmit={register}>
          <div className="pair">
            <Field name="firstName" label={t("First name")} autoComplete="given-name" required />
            <Field name="lastName" label={t("Last name")} autoComplete="family-name" required />
          </div>
          <Field name="email" type="email" label={t("E-mail")} autoComplete="email" required />
          <NewPassword name="password" label={t("Password")} />
          <Checkbox
            required
            checked={acceptTerms}
            onChange={setAcceptTerms}
            label={<TextWithLink text={t("I accept the <a>terms of use</a>")} to={termsUrl} />}
          />
        </Form>
      ) : (
        <Notice>
          {t("Registration is not open here. Ask the administrator for an invitation.")}
        </Notice>
      )}
      {mayRegister && !setupToken && (
        <ProviderButtons
          next={next}
          registration={{ acceptTerms, invitation: invitation || undefined }}
        />
      )}
      <p className="auth-footer">
        {t("Have an account?")}{" "}
        <Link to={signInPath(setupToken ? undefined : next)} replace>
          {t("Sign in")}
        </Link>
      </p>
    </AuthLayout>
  );
}
