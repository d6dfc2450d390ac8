import { t } from "../core/translate";
import { Notice } from "./States";

export function UnconvertedNotice({ currencies }: { currencies: string[] }) {
  const missing = currencies.join(", ");
  if (!missing) return null;
  return (
    <Notice tone="warn">
      {t("The sums leave out {missing}: there is no exchange rate.", { missing })}
    </Notice>
  );
}
