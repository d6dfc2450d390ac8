import type { Friend } from "api-types";
import { t } from "kit";

export const nameOf = (person?: Friend | null) => person?.name ?? t("Deleted account");
