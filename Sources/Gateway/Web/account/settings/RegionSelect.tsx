import { displayName, formats, type Option, Select, t } from "kit";

const letters = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"];
/** Intl also has names for these, which are unions, test codes or parts of a country. */
const notCountries = "AC CP CQ DG EA EU EZ IC QO TA UN XA XB ZZ".split(" ");

function isCountry(code: string): boolean {
  const hasName = displayName("region", code) !== code;
  const isCurrent = new Intl.Locale("und", { region: code }).region === code;
  return hasName && isCurrent && !notCountries.includes(code);
}

/** Intl has no list of countries, so this asks it about each pair of letters. */
function countryOptions(chosen?: string | null): Option[] {
  const codes = letters.flatMap((first) => letters.map((second) => first + second));
  const collator = new Intl.Collator(formats.wordLocale);
  return codes
    .filter((code) => code === chosen || isCountry(code))
    .map((code): Option => [code, displayName("region", code)])
    .sort(([, one], [, other]) => collator.compare(one, other));
}

export function RegionSelect({ region }: { region?: string | null }) {
  return (
    <Select
      name="region"
      label={t("Region")}
      hint={t("For dates and numbers")}
      defaultValue={region ?? ""}
      options={[["", t("As in this browser")], ...countryOptions(region)]}
    />
  );
}
