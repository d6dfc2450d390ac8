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
import { AuthLayout } from "./AuthLayout";
import { NewPassword } from "./NewPassword";

export default function Reset() {
  const [token] = useSearchParam("token");

  const reset = async (values: FormValues) => {
    await api("POST /auth/reset-password", { body: { token, password: values.raw("password") } });
    endSession();
    toast(t("Password changed. Sign in with it."));
    navigate("/sign-in", { replace: true });
  };

  return (
    <AuthLayout title={t("Reset your password")}>
      {token ? (
        <Form submit={t("Set password")} onSubmit={reset}>
          <NewPassword name="password" label={t("New password")} />
        </Form>
      ) : (
        <RequestLink />
      )}
      <p className="auth-footer">
        <Link to="/sign-in">{t("Back to sign-in")}</Link>
      </p>
    </AuthLayout>
  );
}

function RequestLink() {
  const [isSent, setSent] = useState(false);
  if (!useQuery("GET /capabilities").data?.sendsMail) {
    return (
      <Notice>{t("This Magpie sends no mail. Ask its administrator for a reset link.")}</Notice>
    );
  }
  if (isSent) {
    return (
      <Notice tone="good" icon="envelope">
        {t("If that address has an account, a link is on its way.")}
      </Notice>
    );
  }

  return (
    <Form
      submit={t("Send me a link")}
      onDone={() => setSent(true)}
      onSubmit={(values) =>
        api("POST /auth/forgot-password", { body: { email: values.text("email") } })
      }
    >
      <Field name="email" type="email" label={t("E-mail")} autoComplete="email" required />
    </Form>
  );
}
