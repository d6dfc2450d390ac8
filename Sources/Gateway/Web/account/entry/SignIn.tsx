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
import { Entry } from "./Entry";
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
    <Entry title={t("Sign in", "Accedi")}>
      <Form submit={t("Sign in", "Accedi")} onSubmit={signIn}>
        <Field name="email" type="email" label={t("E-mail", "E-mail")} autoComplete="username" required />
        <Field
          name="password"
          type="password"
          label={t("Password", "Password")}
          autoComplete="current-password"
          required
        />
      </Form>
      <ProviderButtons next={next} />
      <p className="entry-footer">
        <Link to="/reset">{t("Forgot your password?", "Password dimenticata?")}</Link>
      </p>
      {registration === "open" && (
        <p className="entry-footer">
          {t("New here?", "Prima volta?")}{" "}
          <Link to={`/register${search}`} replace>
            {t("Create an account", "Crea un account")}
          </Link>
        </p>
      )}
    </Entry>
  );
}
