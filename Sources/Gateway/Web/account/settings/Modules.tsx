import { Card, Screen, t, toast } from "kit";
import { ModulesForm } from "./ModulesForm";

export default function Modules() {
  return (
    <Screen title={t("Modules and start page")} back="/account">
      <Card>
        <ModulesForm submit={t("Save")} onDone={() => toast(t("Saved"))} />
      </Card>
    </Screen>
  );
}
