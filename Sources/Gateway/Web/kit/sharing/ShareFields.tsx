import type { CostShare } from "api-types";
import { useState } from "react";
import { Checkbox, Switch } from "../components/Controls";
import { Field } from "../components/Fields";
import type { FormValues } from "../components/Form";
import { t } from "../core/translate";

export const readShares = (values: FormValues): CostShare[] =>
  values.all("bearer").map((personId) => ({
    personId,
    shares: values.flag("byShares") ? values.number(`shares.${personId}`) : 1,
  }));

/** Who bears a cost, equally or by shares. */
export function ShareFields({
  people,
  ticked,
}: {
  people: { id: string; name: string }[];
  ticked: string[];
}) {
  const [isByShares, setByShares] = useState(false);
  return (
    <fieldset className="stack">
      <legend className="small muted">{t("Split among")}</legend>
      {people.map(({ id, name }) => (
        <div key={id} className={isByShares ? "with-shares" : undefined}>
          <Checkbox name="bearer" value={id} label={name} defaultChecked={ticked.includes(id)} />
          {isByShares && (
            <Field
              name={`shares.${id}`}
              type="number"
              min={1}
              hideLabel
              label={t("Shares: {name}", { name })}
              defaultValue={1}
              required
            />
          )}
        </div>
      ))}
      <Switch
        name="byShares"
        label={t("Split by shares")}
        checked={isByShares}
        onChange={setByShares}
      />
    </fieldset>
  );
}
