import type { BulkChange, SaveTracking } from "api-types";
import { Button, formatNumber, type IconName, List, plural, Row, Sheet, t } from "kit";
import { useState } from "react";
import { ListChoice, RuleChoice, TagChoice } from "./BulkSheets";
import { changeMany } from "./changes";

type SheetName = "rule" | "tag" | "list" | "more";

const sheets: Record<SheetName, { title: string; icon: IconName }> = {
  rule: { title: t("Rule"), icon: "bell" },
  tag: { title: t("Tag"), icon: "tag" },
  list: { title: t("List"), icon: "list-ul" },
  more: { title: t("More"), icon: "three-dots" },
};

const switches: [string, IconName, SaveTracking][] = [
  [t("Pause"), "pause-fill", { paused: true }],
  [t("Resume"), "play-fill", { paused: false }],
  [t("Share history with the household"), "house-heart", { sharesHistory: true }],
  [t("Stop sharing history"), "house", { sharesHistory: false }],
];

/** What can be done to the selected trackings. */
export function BulkBar({ productIds, onDone }: { productIds: string[]; onDone(): void }) {
  const [sheet, setSheet] = useState<SheetName>();
  const count = productIds.length;
  const countText = plural(count, "{count} product", "{count} products");

  const send = async (request: Omit<BulkChange, "productIds">, outcome: string) => {
    await changeMany({ productIds, ...request }, outcome);
    onDone();
  };

  const apply = (changes: SaveTracking) =>
    send({ changes }, plural(count, "Changed: {count} product", "Changed: {count} products"));

  const stopTracking = () => {
    const outcome = plural(
      count,
      "No longer tracked: {count} product",
      "No longer tracked: {count} products",
    );
    return send({ remove: true }, outcome);
  };

  return (
    <section className="prices-bar prices-bulk" aria-label={t("Selection")}>
      <Button small icon="x-lg" label={t("End the selection")} onClick={onDone} />
      <strong className="grow">
        {formatNumber(productIds.length)} <span className="visually-hidden">{t("selected")}</span>
      </strong>
      {(Object.keys(sheets) as SheetName[]).map((name) => (
        <Button
          key={name}
          small
          icon={sheets[name].icon}
          disabled={productIds.length === 0}
          onClick={() => setSheet(name)}
        >
          {sheets[name].title}
        </Button>
      ))}
      {sheet && (
        <Sheet title={`${sheets[sheet].title}: ${countText}`} onClose={() => setSheet(undefined)}>
          {sheet === "rule" && <RuleChoice apply={apply} />}
          {sheet === "tag" && <TagChoice apply={apply} />}
          {sheet === "list" && <ListChoice apply={apply} />}
          {sheet === "more" && (
            <List>
              {switches.map(([title, icon, changes]) => (
                <Row key={title} icon={icon} title={title} onClick={() => apply(changes)} />
              ))}
              <Row
                icon="arrow-clockwise"
                title={t("Check now")}
                onClick={() => send({ check: true }, t("Being checked"))}
              />
              <Row icon="trash" title={t("Stop tracking")} onClick={stopTracking} />
            </List>
          )}
        </Sheet>
      )}
    </section>
  );
}
