import type { PriceEntry, Product } from "api-types";
import {
  api,
  Badge,
  Button,
  Empty,
  formatDateTime,
  formatMoney,
  joinFacts,
  PagedList,
  Row,
  t,
  usePaged,
  useUser,
} from "kit";
import { Change } from "../parts/Change";
import { describeEvidence } from "./evidence";
import { RetractedPrice } from "./RetractedPrice";

const origins: Partial<Record<PriceEntry["origin"], string>> = {
  imported: t("Imported"),
  supplied: t("From your browser"),
  typed: t("Typed"),
};

function origin({ origin, evidence, seller }: PriceEntry): string {
  return joinFacts(origins[origin], evidence && describeEvidence(evidence), seller);
}

function EntryPrice({ entry }: { entry: PriceEntry }) {
  if (entry.retractedAt) return <RetractedPrice price={entry.price} />;
  return (
    <>
      <strong>{formatMoney(entry.price)}</strong>
      {entry.isUnsure ? <Badge tone="warn">{t("Unsure")}</Badge> : <Change change={entry.change} />}
    </>
  );
}

export function History({ product }: { product: Product }) {
  const prices = usePaged("GET /products/{id}/prices", {
    id: product.id,
    query: { retracted: true },
  });
  const user = useUser();
  const undo = (priceId: string) =>
    api("DELETE /products/{id}/retractions/{priceId}", { id: product.id, priceId });

  return (
    <PagedList query={prices} empty={<Empty icon="clock-history" title={t("No prices yet")} />}>
      {(entry) => (
        <Row
          key={entry.id}
          title={formatDateTime(entry.observedAt)}
          detail={origin(entry)}
          value={<EntryPrice entry={entry} />}
          actions={
            user &&
            entry.retractedAt && (
              <Button small kind="quiet" onClick={() => undo(entry.id)}>
                {t("Undo")}
              </Button>
            )
          }
        />
      )}
    </PagedList>
  );
}
