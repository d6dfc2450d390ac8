import { navigate, t } from "kit";
import { ModulesForm } from "../settings/ModulesForm";

/** Stands in for the start page until the user has chosen one. */
export default function FirstModules() {
  return (
    <div className="auth">
      <h1>{t("What shall Magpie watch?")}</h1>
      <p className="muted">{t("You can change this later, under Account.")}</p>
      <ModulesForm submit={t("Start")} onDone={() => navigate("/", { replace: true })} />
    </div>
  );
}
