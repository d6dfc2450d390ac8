import { api, currentUser, Form, Redirect, t, useSearchParam, useUser } from "kit";
import { Entry } from "./Entry";
import Register from "./Register";

export default function Setup() {
  const [token] = useSearchParam("token");
  const user = useUser();
  if (!user) return <Register setupToken={token} />;
  if (user.isAdmin) return <Redirect to="/" />;
  const claim = async () => currentUser.set(await api("POST /auth/setup", { body: { token } }));
  return (
    <Entry title={t("Set up Magpie", "Configura Magpie")}>
      <Form submit={t("Become the administrator", "Diventa amministratore")} onSubmit={claim}>
        <p className="muted">
          {t(`You are signed in as ${user.email}.`, `Hai effettuato l’accesso come ${user.email}.`)}
        </p>
      </Form>
    </Entry>
  );
}
