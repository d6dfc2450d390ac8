import type { Comparison, ComparisonUpdate } from "api-types";
import {
  api,
  Button,
  Card,
  confirmAction,
  Field,
  Form,
  Loaded,
  navigate,
  Screen,
  Section,
  Switch,
  t,
  toast,
  useParam,
  useQuery,
} from "kit";
import { useState } from "react";
import { perUnit } from "../parts/units";
import { RuleFields } from "../tracking/RuleFields";
import { ComparisonChart } from "./ComparisonChart";
import { Offers, productIdsOf, ShopForm } from "./Offers";

function Editor({ comparison }: { comparison: Comparison }) {
  const { id, offers } = comparison;
  const [rule, setRule] = useState(comparison.rule);
  const update = (body: ComparisonUpdate) => api("PATCH /comparisons/{id}", { id, body });

  const stopComparing = async () => {
    const isConfirmed = await confirmAction({ title: t("Stop comparing?"), action: t("Stop") });
    if (!isConfirmed) return;
    await api("DELETE /comparisons/{id}", { id });
    navigate("/comparisons", { replace: true });
  };

  const rankByUnit = async (ranksByUnit: boolean) => {
    if (comparison.rule.kind !== "target") return update({ ranksByUnit });
    const title = t("Your target would mean another price. Remove it?");
    const isConfirmed = await confirmAction({ title, action: t("Remove") });
    if (isConfirmed) await update({ ranksByUnit, rule: { kind: "never" } });
  };

  const cheapest = comparison.unit ? offers[0]?.unitTotal?.price : offers[0]?.total;

  const removeButton = (productId: string) =>
    offers.length > 2 && (
      <Button
        small
        icon="x-lg"
        label={t("Remove")}
        onClick={() =>
          update({ productIds: productIdsOf(comparison).filter((each) => each !== productId) })
        }
      />
    );

  return (
    <>
      <ComparisonChart id={id} />
      {(comparison.ranksByUnit || offers.some((offer) => offer.unitTotal)) && (
        <Switch
          label={t("Rank by unit price")}
          hint={t("The alert then looks at the unit price too")}
          checked={comparison.ranksByUnit}
          onChange={rankByUnit}
        />
      )}
      <Offers comparison={comparison} action={removeButton} />
      <ShopForm
        onAdded={(productId) => update({ productIds: [...productIdsOf(comparison), productId] })}
      />
      <Section title={t("Alert on the cheapest")}>
        <Card>
          <Form
            submit={t("Save")}
            onSubmit={(values) => update({ name: values.text("name"), rule })}
            onDone={() => toast(t("Saved"))}
            actions={
              <Button kind="danger" onClick={stopComparing}>
                {t("Stop comparing")}
              </Button>
            }
          >
            <RuleFields
              rule={rule}
              onChange={setRule}
              price={cheapest}
              per={perUnit(comparison.unit)}
            />
            <Field name="name" label={t("Name")} defaultValue={comparison.name} required />
          </Form>
        </Card>
      </Section>
    </>
  );
}

export default function ComparisonScreen() {
  const comparison = useQuery("GET /comparisons/{id}", { id: useParam("id") });
  return (
    <Screen title={comparison.data?.name ?? t("Comparison")} back="/comparisons">
      <Loaded query={comparison}>
        {(data) => <Editor key={JSON.stringify([data.name, data.rule])} comparison={data} />}
      </Loaded>
    </Screen>
  );
}
