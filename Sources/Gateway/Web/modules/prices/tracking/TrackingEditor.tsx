import type { SaveTracking, Tracking } from "api-types";
import {
  api,
  Button,
  Field,
  Form,
  type FormValues,
  isoDay,
  type Option,
  refreshQueries,
  Select,
  Sheet,
  Switch,
  t,
  useQuery,
} from "kit";
import { useState } from "react";
import { changeMany } from "../tracked/changes";
import { intervalTitle, usualIntervals } from "./intervals";
import { MinimumDropField } from "./MinimumDropField";
import { RuleFields } from "./RuleFields";
import { RulePreviewNote } from "./RulePreviewNote";
import { proposedMinimumDrop } from "./start";
import { readTags } from "./tags";

const extraAlerts = [
  ["backInStock", t("Back in stock")],
  ["allTimeLow", t("Lowest price ever")],
  ["rise", t("Price rises")],
  ["comments", t("New comments")],
] as const;

function useIntervals(current?: number | null): Option[] {
  const limits = useQuery("GET /prices/status").data;
  const isAllowed = (minutes: number) => {
    if (!limits) return false;
    const longest = limits.longestIntervalMinutes ?? Number.POSITIVE_INFINITY;
    return minutes >= limits.shortestIntervalMinutes && minutes <= longest;
  };
  const minutes = new Set(usualIntervals.filter(isAllowed));
  if (current) minutes.add(current);

  return [
    ["", t("Automatic")],
    ...[...minutes].map((count): Option => [String(count), intervalTitle(count)]),
  ];
}

export function TrackingEditor({ tracking, onClose }: { tracking: Tracking; onClose(): void }) {
  const { id: productId, product } = tracking;
  const [rule, setRule] = useState(tracking.rule);
  const [minimumDrop, setMinimumDrop] = useState(tracking.minimumDrop ?? proposedMinimumDrop);
  const [soldByShop, setSoldByShop] = useState(tracking.soldByShop);
  const intervals = useIntervals(tracking.intervalMinutes);
  const snoozedDay = tracking.snoozedUntil ? isoDay(new Date(tracking.snoozedUntil)) : "";

  const save = (values: FormValues) => {
    const day = values.text("snoozedUntil");
    const snoozeEnd = day ? new Date(`${day}T00:00`).toISOString() : null;
    const body: SaveTracking = {
      rule,
      ...Object.fromEntries(extraAlerts.map(([flag]) => [flag, values.flag(flag)])),
      minimumDrop: rule.kind === "always" ? minimumDrop : undefined,
      soldByShop,
      sharesHistory: values.flag("sharesHistory"),
      private: values.flag("private"),
      paused: values.flag("paused"),
      tags: readTags(values),
      intervalMinutes: values.number("intervalMinutes") || null,
      snoozedUntil: day === snoozedDay ? undefined : snoozeEnd,
    };
    return api("PUT /trackings/{productId}", { productId, body });
  };

  const stop = async () => {
    await changeMany({ productIds: [productId], remove: true }, t("No longer tracked"));
    // The product first, so that nothing asks for the tracking that is gone.
    await refreshQueries("/products");
    onClose();
  };

  return (
    <Sheet title={t("Tell me when")} onClose={onClose}>
      <Form
        submit={t("Save")}
        onSubmit={save}
        onDone={onClose}
        actions={
          <Button kind="danger" onClick={stop}>
            {t("Stop tracking")}
          </Button>
        }
      >
        <RuleFields rule={rule} onChange={setRule} price={product.lastPrice} />
        {rule.kind === "always" && (
          <MinimumDropField saved={tracking.minimumDrop} onChange={setMinimumDrop} />
        )}
        <RulePreviewNote
          id={productId}
          rule={rule}
          minimumDrop={minimumDrop}
          soldByShop={soldByShop}
        />
        <div className="stack">
          {extraAlerts.map(([flag, label]) => (
            <Switch key={flag} name={flag} label={label} defaultChecked={tracking[flag]} />
          ))}
          <Switch
            name="soldByShop"
            label={t("Only when the shop itself sells it")}
            checked={soldByShop}
            onChange={setSoldByShop}
          />
        </div>
        <details>
          <summary>{t("Tags, privacy and timing")}</summary>
          <div className="stack">
            <Field
              name="tags"
              label={t("Tags, with commas between")}
              defaultValue={tracking.tags.join(", ")}
            />
            <div className="pair">
              <Select
                name="intervalMinutes"
                label={t("Check every")}
                options={intervals}
                defaultValue={tracking.intervalMinutes ?? ""}
              />
              <Field
                name="snoozedUntil"
                type="date"
                label={t("Silent until")}
                defaultValue={snoozedDay}
              />
            </div>
            <Switch
              name="private"
              label={t("Private")}
              hint={t("Counts for no ranking or suggestion")}
              defaultChecked={tracking.private}
            />
            <Switch
              name="sharesHistory"
              label={t("Share my history with the household")}
              hint={t("The prices that you imported, or that your browser read")}
              defaultChecked={tracking.sharesHistory}
            />
            <Switch
              name="paused"
              label={t("Paused")}
              hint={t("No checks and no alerts")}
              defaultChecked={tracking.paused}
            />
          </div>
        </details>
      </Form>
    </Sheet>
  );
}
