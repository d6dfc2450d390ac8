import type { OfferEntry } from "api-types";
import {
  api,
  Button,
  Empty,
  formatDateTime,
  formatMoney,
  joinFacts,
  PagedList,
  Row,
  Sheet,
  t,
  toast,
  usePaged,
} from "kit";
import { offerNames } from "../parts/offers";
import { RetractedPrice } from "./RetractedPrice";

/** Past used, other sellers' and members' prices, of which a wrong one can be retracted. */
export function OfferHistory({ id, onClose }: { id: string; onClose(): void }) {
  const entries = usePaged("GET /products/{id}/offers", { id });
  const restore = (offerId: string) =>
    api("DELETE /products/{id}/offer-retractions/{offerId}", { id, offerId });

  const retract = async (offerId: string) => {
    await api("PUT /products/{id}/offer-retractions/{offerId}", { id, offerId });
    toast(t("Retracted, with its alerts"));
  };

  const row = ({ id: offerId, offer, observedAt, retractedAt }: OfferEntry) => (
    <Row
      key={offerId}
      title={offerNames[offer.kind]}
      detail={joinFacts(formatDateTime(observedAt), offer.seller)}
      value={
        retractedAt ? (
          <RetractedPrice price={offer.price} />
        ) : (
          <strong>{formatMoney(offer.price)}</strong>
        )
      }
      actions={
        <Button
          small
          kind="quiet"
          onClick={() => (retractedAt ? restore(offerId) : retract(offerId))}
        >
          {retractedAt ? t("Undo") : t("Wrong")}
        </Button>
      }
    />
  );

  return (
    <Sheet title={t("Other offers")} onClose={onClose}>
      <PagedList query={entries} empty={<Empty icon="clock-history" title={t("No prices yet")} />}>
        {row}
      </PagedList>
    </Sheet>
  );
}
