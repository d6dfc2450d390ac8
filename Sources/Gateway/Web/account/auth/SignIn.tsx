import {
  api,
  beginSession,
  deviceName,
  Field,
  Form,
  type FormValues,
  Link,
  Redirect,
  t,
  useAddress,
  useQuery,
  useSearchParam,
  useUser,
} from "kit";
import { AuthLayout } from "./AuthLayout";
import { ProviderButtons } from "./providers";

async function signIn(values: FormValues) {
  const body = {
    email: values.text("email"),
    password: values.raw("password"),
    deviceName: deviceName(),
    useCookie: true,
  };
  beginSession(await api("POST /auth/login", { body }));
}

export default function SignIn() {
  const [next] = useSearchParam("next", "/");
  const { search } = useAddress();
  const registration = useQuery("GET /capabilities").data?.registration;
  if (useUser()) return <Redirect to={next} />;

  return (
    <AuthLayout title={t("Sign in")}>
      <Form submit={t("Sign in")} onSubmit={signIn}>
        <Field name="email" type="email" label={t("E-mail")} autoComplete="username" required />
        <Field
          name="password"
          type="password"
          label={t("Password")}
          autoComplete="current-password"
          required
        />
      </Form>
      <ProviderButtons next={next} />
      <p className="auth-footer">
        <Link to="/reset">{t("Forgot your password?")}</Link>
      </p>
      {registration === "open" && (
        <p className="auth-footer">
          {t("New here?")}{" "}
          <Link to={`/register${search}`} replace>
            {t("Create an account")}
          </Link>
        </p>
      )}
    </AuthLayout>
  );
}
