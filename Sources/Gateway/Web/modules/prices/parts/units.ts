import type { UnitCost } from "api-types";
import { formatMoney, t } from "kit";

const units: Record<UnitCost["unit"], string> = { kilogram: "kg", litre: "l", piece: t("piece") };

export const perUnit = (unit?: UnitCost["unit"] | null) => (unit ? `/${units[unit] ?? unit}` : "");

export const formatUnitCost = ({ price, unit }: UnitCost) => formatMoney(price) + perUnit(unit);
