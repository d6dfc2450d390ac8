import type { ProductList } from "api-types";
import { Button, Empty, joinFacts, PagedList, Row, Screen, t, usePaged } from "kit";
import { useState } from "react";
import { ListEditor } from "./ListEditor";
import { countOf, totalOf } from "./ListItems";

function audience({ isMine, owner, household, link }: ProductList): string {
  if (!isMine) return t("by {owner}", { owner });
  const shared = joinFacts(household && t("household"), link && t("shared by link"));
  return shared || t("only you");
}

export default function Lists() {
  const lists = usePaged("GET /lists");
  const [isAdding, setAdding] = useState(false);
  const empty = (
    <Empty
      icon="list-ul"
      title={t("No lists yet")}
      text={t(
        "A list adds up what its products cost. Keep it, or share it with your household or by a link.",
      )}
    />
  );

  return (
    <Screen
      title={t("Lists")}
      actions={<Button icon="plus-lg" label={t("New list")} onClick={() => setAdding(true)} />}
    >
      <PagedList query={lists} empty={empty}>
        {(list) => (
          <Row
            key={list.id}
            to={`/lists/${list.id}`}
            icon={list.isWishList ? "gift" : "list-ul"}
            title={list.name}
            detail={joinFacts(countOf(list), audience(list))}
            value={<strong>{totalOf(list)}</strong>}
          />
        )}
      </PagedList>
      <Button kind="quiet" icon="house-heart" to="/household">
        {t("Who is in the household")}
      </Button>
      {isAdding && <ListEditor onClose={() => setAdding(false)} />}
    </Screen>
  );
}
