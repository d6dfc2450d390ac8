import type { PantryItem, PantryItemUpdate } from "api-types";
import {
  AmountField,
  api,
  Button,
  Card,
  confirmAction,
  Facts,
  Field,
  Form,
  type FormValues,
  formatDate,
  formatMoney,
  goBack,
  List,
  Loaded,
  navigate,
  Picture,
  perform,
  Row,
  Screen,
  Select,
  Sheet,
  Switch,
  t,
  tAs,
  useParam,
  useQuery,
} from "kit";
import { useState } from "react";
import { ProductSheet } from "../household/ProductSheet";
import {
  asOptions,
  buyAgain,
  Expiry,
  formatQuantity,
  takeFromStock,
  useLivePantry,
  useShelves,
} from "../shared";
import { FreezeSheet } from "./FreezeSheet";
import { ItemFields, itemValues } from "./ItemFields";

export default function Item() {
  const item = useQuery("GET /pantry/items/{id}", { id: useParam("id") });
  useLivePantry();
  return (
    <Screen title={item.data?.name ?? t("Item")} back="/pantry">
      <Loaded query={item}>{(loaded) => <Details item={loaded} />}</Loaded>
    </Screen>
  );
}

type UseKind = "consumed" | "discarded";

function ItemFacts({ item }: { item: PantryItem }) {
  const category = useShelves().categories.find(({ id }) => id === item.categoryId);
  return (
    <Facts
      facts={[
        [t("Expires"), item.expiresOn ? <Expiry key="date" item={item} /> : t("No date")],
        [t("Quantity"), formatQuantity(item)],
        [t("Category"), category?.name],
        [t("Description"), item.description],
        [t("Bought"), formatDate(item.boughtOn)],
        [t("Price paid"), item.price && formatMoney(item.price)],
        [t("Barcode"), item.barcode],
        [tAs("of production", "Lot"), item.lot],
      ]}
    />
  );
}

function EditSheet({ item, onClose }: { item: PantryItem; onClose(): void }) {
  const save = (values: FormValues) => {
    const { expiresOn, ...rest } = itemValues(values);
    // A date that was left alone is no typed date, and may still be moved by the freezer.
    const typed = expiresOn === item.expiresOn ? {} : { expiresOn };
    const body = { ...rest, ...typed, barcode: values.text("barcode") };
    return api("PATCH /pantry/items/{id}", { id: item.id, body });
  };
  return (
    <Sheet title={t("Edit")} onClose={onClose}>
      <Form submit={t("Save")} onSubmit={save} onDone={onClose}>
        <ItemFields draft={item} />
        <Field name="barcode" label={t("Barcode")} defaultValue={item.barcode ?? ""} />
      </Form>
    </Sheet>
  );
}

async function take(item: PantryItem, kind: UseKind, quantity: number) {
  await takeFromStock(item, kind, quantity);
  const isUsedUp = quantity >= item.quantity;
  if (isUsedUp) navigate("/pantry", { replace: true });
}

function QuantitySheet({
  item,
  kind,
  onClose,
}: {
  item: PantryItem;
  kind: UseKind;
  onClose(): void;
}) {
  const proposesAll = !!item.unit || kind === "discarded";
  const proposed = proposesAll ? item.quantity : Math.min(1, item.quantity);
  const save = (values: FormValues) => take(item, kind, values.number("quantity"));

  return (
    <Sheet title={t("How much?")} onClose={onClose}>
      <Form submit={t("Done")} onSubmit={save} onDone={onClose}>
        <AmountField
          name="quantity"
          label={item.unit ?? t("Pieces")}
          required
          autoFocus
          defaultValue={proposed}
        />
      </Form>
    </Sheet>
  );
}

function Details({ item }: { item: PantryItem }) {
  const { id } = item;
  const { pantries } = useShelves();
  const product = useQuery("GET /pantry/products/{id}", { id: item.productId }).data;
  const [sheet, setSheet] = useState<"edit" | "product" | UseKind>();
  const close = () => setSheet(undefined);
  const change = (body: PantryItemUpdate) => api("PATCH /pantry/items/{id}", { id, body });
  const [freezer, setFreezer] = useState<string>();
  const isFreezer = (pantryId: string) =>
    pantries.some((pantry) => pantry.id === pantryId && pantry.isFreezer);

  const move = async (pantryId: string) => {
    const getsFrozen = isFreezer(pantryId) && !isFreezer(item.pantryId);
    if (!getsFrozen) return change({ pantryId });
    // The user can be quicker than the product's query.
    const { keepsFrozenDays } =
      product ?? (await api("GET /pantry/products/{id}", { id: item.productId }));
    return keepsFrozenDays === null ? setFreezer(pantryId) : change({ pantryId });
  };

  const isOnePiece = item.quantity === 1 && !item.unit;
  const ask = (kind: UseKind) => (isOnePiece ? take(item, kind, 1) : setSheet(kind));

  const open = async (opened: boolean) => {
    if (!opened) return change({ opened });
    const openedItem = await api("POST /pantry/items/{id}/openings", { id });
    navigate(`/pantry/items/${openedItem.id}`, { replace: true });
  };

  const remove = async () => {
    const text = t("It will not appear in the archive.");
    const isConfirmed = await confirmAction({ title: item.name, text, action: t("Delete") });
    if (!isConfirmed) return;
    await api("DELETE /pantry/items/{id}", { id });
    goBack("/pantry");
  };

  return (
    <>
      <Card>
        {item.image && (
          <div className="cluster">
            <Picture src={item.image} />
            <span className="small muted">
              {t("Picture: {source}", { source: "Open Food Facts (CC BY-SA)" })}
            </span>
          </div>
        )}
        <ItemFacts item={item} />
        <div className="pair">
          <Button kind="primary" icon="check2" onClick={() => ask("consumed")}>
            {t("Consume")}
          </Button>
          <Button icon="trash3" onClick={() => ask("discarded")}>
            {t("Throw away")}
          </Button>
        </div>
      </Card>
      <Card>
        <Select
          label={t("Kept in")}
          options={asOptions(pantries)}
          value={item.pantryId}
          onChange={({ target }) => perform(() => move(target.value))}
        />
        <Switch label={t("Opened")} checked={item.opened} onChange={open} />
        <Switch
          label={t("Reminders")}
          checked={!item.muted}
          onChange={(isOn) => change({ muted: !isOn })}
        />
      </Card>
      <List>
        <Row icon="pencil" title={t("Edit")} onClick={() => setSheet("edit")} />
        <Row
          icon="hourglass-split"
          title={t("Minimum and keeping times")}
          onClick={() => setSheet("product")}
        />
        <Row icon="cart-plus" title={t("Buy again")} onClick={() => buyAgain(item.name)} />
        <Row icon="x-circle" title={t("Delete")} onClick={remove} />
      </List>
      {freezer && product && (
        <FreezeSheet
          product={product}
          freeze={() => change({ pantryId: freezer })}
          onClose={() => setFreezer(undefined)}
        />
      )}
      {sheet === "product" && product && <ProductSheet product={product} onClose={close} />}
      {sheet === "edit" && <EditSheet item={item} onClose={close} />}
      {(sheet === "consumed" || sheet === "discarded") && (
        <QuantitySheet item={item} kind={sheet} onClose={close} />
      )}
    </>
  );
}
