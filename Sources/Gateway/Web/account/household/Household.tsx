import { Screen, t } from "kit";
import { HouseholdMembers } from "shared/HouseholdMembers";

export default function Household() {
  return (
    <Screen title={t("Household")} back="/account">
      <p className="muted">
        {t(
          "A household shares its pantry, and the lists and price histories that each member chooses to share.",
        )}
      </p>
      <HouseholdMembers />
    </Screen>
  );
}
