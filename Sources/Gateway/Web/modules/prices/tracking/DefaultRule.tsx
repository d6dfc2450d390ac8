import type { PricePreferences } from "api-types";
import { api, Card, Form, Loaded, Screen, Switch, t, toast, useQuery } from "kit";
import { useState } from "react";
import { MinimumDropField } from "./MinimumDropField";
import { RuleFields } from "./RuleFields";

function RuleForm({ saved }: { saved: PricePreferences }) {
  const [rule, setRule] = useState(saved.defaultRule);
  return (
    <Form
      submit={t("Save")}
      onSubmit={(values) =>
        api("PATCH /prices/preferences", {
          body: {
            defaultRule: rule,
            backInStock: values.flag("backInStock"),
            private: values.flag("private"),
            minimumDrop: rule.kind === "always" ? values.number("minimumDrop") : undefined,
          },
        })
      }
      onDone={() => toast(t("Saved"))}
    >
      <RuleFields rule={rule} onChange={setRule} withoutTarget />
      {rule.kind === "always" && <MinimumDropField saved={saved.minimumDrop} />}
      <Switch
        name="backInStock"
        label={t("Back in stock")}
        hint={t("A product that is sold out when you track it gets this anyway")}
        defaultChecked={saved.backInStock}
      />
      <Switch
        name="private"
        label={t("Private")}
        hint={t("Kept out of rankings and search")}
        defaultChecked={saved.private}
      />
    </Form>
  );
}

export default function DefaultRule() {
  const preferences = useQuery("GET /prices/preferences");
  return (
    <Screen title={t("Defaults for new products")} back="/account">
      <p className="muted">
        {t("Products that you start to track get these. Those you already track keep theirs.")}
      </p>
      <Loaded query={preferences}>
        {(saved) => (
          <Card>
            <RuleForm key={JSON.stringify(saved)} saved={saved} />
          </Card>
        )}
      </Loaded>
    </Screen>
  );
}
