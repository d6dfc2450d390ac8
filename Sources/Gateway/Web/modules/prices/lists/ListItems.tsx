import type { ProductList, ProductListItem } from "api-types";
import {
  api,
  Badge,
  Button,
  Card,
  Empty,
  formatMoney,
  List,
  Notice,
  Picture,
  plural,
  Row,
  Stat,
  signInPath,
  t,
  tAs,
  useUser,
} from "kit";

export const totalOf = ({ totals }: ProductList) => totals.map(formatMoney).join(" + ");
export const countOf = ({ count }: ProductList) =>
  plural(count, "{count} product", "{count} products");

interface Props {
  list: ProductList;
  /** Of the link that the list was opened with. */
  code?: string;
}

function ItemButton({ list, code, item }: Props & { item: ProductListItem }) {
  const path = { id: list.id, productId: item.id };
  if (item.canRemove) {
    return (
      <Button
        small
        icon="x-lg"
        label={t("Take off the list")}
        onClick={() => api("DELETE /lists/{id}/items/{productId}", path)}
      />
    );
  }

  const isReservedByOther = item.reservation && !item.reservation.isMine;
  if (!list.isWishList || isReservedByOther) return null;

  return item.reservation ? (
    <Button
      small
      onClick={() =>
        api("DELETE /lists/{id}/reservations/{productId}", { ...path, query: { code } })
      }
    >
      {tAs("a reserved gift", "Release")}
    </Button>
  ) : (
    <Button
      small
      onClick={() => api("PUT /lists/{id}/reservations/{productId}", { ...path, body: { code } })}
    >
      {t("Reserve")}
    </Button>
  );
}

function Detail({ item: { shop, reservation } }: { item: ProductListItem }) {
  const who = reservation?.isMine
    ? t("Reserved by you")
    : t("Reserved by {name}", { name: reservation?.by ?? "" });
  return (
    <>
      {shop} {reservation && <Badge tone="accent">{who}</Badge>}
    </>
  );
}

function GiftNote({ list: { isMine, owner } }: Props) {
  const user = useUser();
  if (isMine) return <Notice icon="gift">{t("You never see what others have reserved.")}</Notice>;
  const signIn = !user && (
    <Button small kind="quiet" to={signInPath()}>
      {t("Sign in to reserve")}
    </Button>
  );
  return (
    <Notice icon="gift" action={signIn}>
      {t("{owner} never sees what is reserved.", { owner })}
    </Notice>
  );
}

export function ListItems({ list, code }: Props) {
  const user = useUser();
  if (list.count === 0) {
    return (
      <Empty
        icon="list-ul"
        title={t("Nothing on this list yet")}
        text={list.canAdd ? t("Select products under Tracked, and choose “List”.") : undefined}
      />
    );
  }

  const unpriced =
    list.unpriced > 0 && t("{unpriced} without a price", { unpriced: list.unpriced });

  return (
    <>
      <Card>
        <Stat
          label={plural(list.count, "Total, {count} product", "Total, {count} products")}
          value={totalOf(list) || "–"}
          detail={unpriced}
        />
      </Card>
      {list.isWishList && <GiftNote list={list} />}
      <List>
        {list.items.map((item) => (
          <Row
            key={item.id}
            to={user && item.isVisible ? `/products/${item.id}` : item.url}
            leading={<Picture src={item.image} icon="bag" />}
            title={item.title}
            detail={<Detail item={item} />}
            value={
              item.price ? (
                <strong>{formatMoney(item.price)}</strong>
              ) : (
                <Badge>{t("No price")}</Badge>
              )
            }
            actions={user && <ItemButton list={list} code={code} item={item} />}
          />
        ))}
      </List>
    </>
  );
}
