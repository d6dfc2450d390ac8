import type { AlertRule } from "api-types";
import { api, Card, Form, Loaded, Screen, t, toast, useQuery } from "kit";
import { useState } from "react";
import { RuleFields } from "./RuleFields";

function RuleForm({ saved }: { saved: AlertRule }) {
  const [rule, setRule] = useState(saved);
  return (
    <Form
      submit={t("Save", "Salva")}
      onSubmit={() => api("PATCH /prices/preferences", { body: { defaultRule: rule } })}
      onDone={() => toast(t("Saved", "Salvato"))}
    >
      <RuleFields rule={rule} onChange={setRule} withoutTarget />
    </Form>
  );
}

export default function DefaultRule() {
  const preferences = useQuery("GET /prices/preferences");
  return (
    <Screen title={t("Default alert", "Avviso predefinito")} back="/account">
      <p className="muted">
        {t(
          "Products that you start to track get this rule. Those you already track keep theirs.",
          "I prodotti che inizi a seguire ricevono questa regola. Quelli che segui già mantengono la loro.",
        )}
      </p>
      <Loaded query={preferences}>
        {({ defaultRule }) => (
          <Card>
            <RuleForm key={JSON.stringify(defaultRule)} saved={defaultRule} />
          </Card>
        )}
      </Loaded>
    </Screen>
  );
}
