import { api, Card, Field, Form, List, Loaded, Row, Screen, t, toast, useQuery } from "kit";
import { HouseholdMembers } from "shared/HouseholdMembers";
import { useLivePantry } from "../shared";

export default function Household() {
  const household = useQuery("GET /pantry/household");
  useLivePantry();
  return (
    <Screen title={t("Household")} back="/pantry">
      <HouseholdMembers />
      <Loaded query={household}>
        {({ warningDays }) => (
          <Card>
            <Form
              submit={t("Save")}
              onSubmit={(values) =>
                api("PATCH /pantry/household", {
                  body: { warningDays: values.number("warningDays") },
                })
              }
              onDone={() => toast(t("Saved"))}
            >
              <Field
                name="warningDays"
                type="number"
                min={0}
                max={365}
                required
                label={t("Days of warning before a date")}
                defaultValue={warningDays}
              />
            </Form>
          </Card>
        )}
      </Loaded>
      <List>
        <Row icon="bookshelf" title={t("Pantries and categories")} to="/pantry/shelves" />
        <Row icon="box-seam" title={t("Known products")} to="/pantry/products" />
        <Row icon="arrow-down-up" title={t("Import and export")} to="/pantry/import" />
      </List>
    </Screen>
  );
}
