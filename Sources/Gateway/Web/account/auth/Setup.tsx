import { api, currentUser, Form, Redirect, t, useSearchParam, useUser } from "kit";
import { AuthLayout } from "./AuthLayout";
import Register from "./Register";

export default function Setup() {
  const [token] = useSearchParam("token");
  const user = useUser();
  if (!user) return <Register setupToken={token} />;
  if (user.isAdmin) return <Redirect to="/" />;
  const claim = async () => currentUser.set(await api("POST /auth/setup", { body: { token } }));
  return (
    <AuthLayout title={t("Set up Magpie")}>
      <Form submit={t("Become the administrator")} onSubmit={claim}>
        <p className="muted">{t("You are signed in as {email}.", { email: user.email })}</p>
      </Form>
    </AuthLayout>
  );
}
