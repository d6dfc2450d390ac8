import type { AlertRule, Money, OfferKind, Product, ProductOffer, Tracking } from "api-types";
import {
  api,
  Button,
  Form,
  formatMoney,
  joinFacts,
  List,
  Row,
  Sheet,
  t,
  useQuery,
  useUser,
} from "kit";
import { useState } from "react";
import { offerNames } from "../parts/offers";
import { RuleFields } from "../tracking/RuleFields";
import { describeRule } from "../tracking/rules";
import { OfferHistory } from "./OfferHistory";

interface EditorProps {
  kind: OfferKind;
  offer?: ProductOffer;
  tracking: Tracking;
  onClose(): void;
}

const ruleFor = (kind: OfferKind, tracking?: Tracking) =>
  tracking?.offerRules.find((each) => each.kind === kind)?.rule;

function OfferRuleEditor({ kind, offer, tracking, onClose }: EditorProps) {
  const [rule, setRule] = useState<AlertRule>(ruleFor(kind, tracking) ?? { kind: "always" });
  const offerRules = [...tracking.offerRules.filter((each) => each.kind !== kind), { kind, rule }];
  const save = () =>
    api("PUT /trackings/{productId}", { productId: tracking.id, body: { offerRules } });
  return (
    <Sheet title={offerNames[kind]} onClose={onClose}>
      <Form submit={t("Save")} onSubmit={save} onDone={onClose}>
        <RuleFields
          rule={rule}
          onChange={setRule}
          price={offer?.price ?? tracking.product.lastPrice}
        />
      </Form>
    </Sheet>
  );
}

interface Props {
  product: Product;
  tracking?: Tracking;
  offers: ProductOffer[];
}

function kindsToShow({ product, tracking, offers }: Props): Set<OfferKind> {
  const kinds = new Set(offers.map(({ kind }) => kind));
  if (!tracking) return kinds;
  for (const { kind } of tracking.offerRules) kinds.add(kind);
  // On Amazon a used offer may come at any time, so it can be waited for.
  if (product.shop.startsWith("amazon.")) kinds.add("used");
  return kinds;
}

function describeShipping(shipping?: Money | null): string | undefined {
  if (!shipping || Number(shipping.amount) === 0) return undefined;
  return `+ ${formatMoney(shipping)}`;
}

/** Used, other sellers' and members' prices, each with a rule of its own. */
export function OtherOffers({ product, tracking, offers }: Props) {
  const [edited, setEdited] = useState<OfferKind>();
  const [showsHistory, setShowsHistory] = useState(false);
  const user = useUser();
  const past = useQuery(
    "GET /products/{id}/offers",
    !!user && { id: product.id, query: { limit: 1 } },
  );
  const hasHistory = !!past.data?.items.length;
  const offerOf = (kind: OfferKind) => offers.find((offer) => offer.kind === kind);
  const kinds = kindsToShow({ product, tracking, offers });
  if (kinds.size === 0 && !hasHistory) return null;

  return (
    <>
      <List>
        {[...kinds].map((kind) => {
          const offer = offerOf(kind);
          const rule = ruleFor(kind, tracking);
          const shipping = describeShipping(offer?.shipping);

          return (
            <Row
              key={kind}
              title={offerNames[kind]}
              detail={joinFacts(offer?.seller, shipping, rule && describeRule(rule))}
              value={offer ? <strong>{formatMoney(offer.price)}</strong> : t("None now")}
              actions={
                tracking && (
                  <Button
                    small
                    icon={rule ? "bell-fill" : "bell"}
                    label={t("Alert: {name}", { name: offerNames[kind] })}
                    onClick={() => setEdited(kind)}
                  />
                )
              }
            />
          );
        })}
        {hasHistory && (
          <Row
            icon="clock-history"
            title={t("Past offers, or a wrong one")}
            onClick={() => setShowsHistory(true)}
          />
        )}
      </List>
      {showsHistory && <OfferHistory id={product.id} onClose={() => setShowsHistory(false)} />}
      {edited && tracking && (
        <OfferRuleEditor
          kind={edited}
          offer={offerOf(edited)}
          tracking={tracking}
          onClose={() => setEdited(undefined)}
        />
      )}
    </>
  );
}
