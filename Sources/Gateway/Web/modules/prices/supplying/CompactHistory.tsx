import type { Money, Product } from "api-types";
import { formatMoney, Stat, t } from "kit";
import { PriceChart } from "../product/PriceChart";
import { VerdictNote } from "../product/VerdictNote";

interface Props {
  product: Product;
  target?: Money | null;
  /** The verdict is on the stored price, so it would mislead beside another. */
  hasVerdict: boolean;
}

/** A product's history, in little room. */
export function CompactHistory({ product, target, hasVerdict }: Props) {
  const { id, lowest, average, highest } = product;
  if (!lowest) return null;
  const figures = [
    [t("Lowest"), lowest],
    [t("Average"), average],
    [t("Highest"), highest],
  ] as const;

  return (
    <>
      {hasVerdict && <VerdictNote id={id} />}
      <PriceChart id={id} target={target} />
      {lowest.amount !== highest?.amount && (
        <div className="stats">
          {figures.map(
            ([label, money]) =>
              money && <Stat key={label} label={label} value={formatMoney(money)} />,
          )}
        </div>
      )}
    </>
  );
}
