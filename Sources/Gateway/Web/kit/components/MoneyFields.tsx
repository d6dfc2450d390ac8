import type { Money } from "api-types";
import { useUser } from "../api/session";
import { t } from "../core/translate";
import { AmountField } from "./AmountField";
import { CurrencySelect } from "./Fields";
import type { FormValues } from "./Form";

interface Props {
  name: string;
  label: string;
  value?: Money | null;
  hint?: string;
  optional?: boolean;
}

export function MoneyFields({ name, label, value, hint, optional }: Props) {
  const homeCurrency = useUser()?.homeCurrency;
  return (
    <div className="pair">
      <AmountField
        name={`${name}.amount`}
        label={label}
        defaultValue={value?.amount}
        hint={hint}
        required={!optional}
      />
      <CurrencySelect
        name={`${name}.currency`}
        label={t("Currency")}
        defaultValue={value?.currency ?? homeCurrency}
      />
    </div>
  );
}

export const readMoney = (values: FormValues, name: string): Money => ({
  amount: values.amount(`${name}.amount`),
  currency: values.text(`${name}.currency`),
});

export const readOptionalMoney = (values: FormValues, name: string): Money | null =>
  values.amount(`${name}.amount`) ? readMoney(values, name) : null;
