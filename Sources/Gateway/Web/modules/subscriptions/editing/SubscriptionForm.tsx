import type { NewSubscription, Subscription } from "api-types";
import {
  Card,
  Field,
  Form,
  type FormValues,
  MoneyFields,
  readMoney,
  Section,
  Select,
  TextArea,
  t,
  today,
} from "kit";
import { useState } from "react";
import { unitOptions } from "../wording";
import { PeriodFields, readPeriod, reminderOptions } from "./fields";
import { MemberFields, readMembers } from "./MemberFields";
import { NameFields, readNames } from "./NameFields";

const usualReminderDays = 3;

function read(values: FormValues): NewSubscription {
  const orNull = (name: string) => values.optional(name) ?? null;
  return {
    ...readNames(values),
    ...readMembers(values),
    cost: readMoney(values, "cost"),
    period: readPeriod(values),
    startDate: values.text("startDate"),
    trialEnd: orNull("trialEnd"),
    endDate: orNull("endDate"),
    notice: values.number("notice.every") ? readPeriod(values, "notice") : null,
    payment: values.text("payment") as Subscription["payment"],
    cardDigits: orNull("cardDigits"),
    reminderDays: values.optional("reminderDays") ? values.number("reminderDays") : null,
    url: orNull("url"),
    notes: orNull("notes"),
  };
}

export function SubscriptionForm({
  old,
  onSave,
}: {
  old?: Subscription;
  onSave(body: NewSubscription): unknown;
}) {
  const [startDate, setStartDate] = useState(old?.startDate ?? today());
  return (
    <Form submit={t("Save")} onSubmit={(values) => onSave(read(values))}>
      <Card>
        <NameFields old={old} />
        <MoneyFields
          name="cost"
          label={t("Cost")}
          value={old?.cost}
          hint={old && t("Past charges stay as they were.")}
        />
        <PeriodFields value={old?.period} />
        <div className="pair">
          <Field
            name="startDate"
            type="date"
            label={t("Start date")}
            value={startDate}
            onChange={(event) => setStartDate(event.target.value)}
            required
          />
          <Select
            name="reminderDays"
            label={t("Reminder")}
            options={reminderOptions(old?.reminderDays)}
            defaultValue={old ? (old.reminderDays ?? "") : usualReminderDays}
          />
        </div>
      </Card>
      <Section title={t("Members")}>
        <Card>
          <MemberFields old={old} startDate={startDate} />
        </Card>
      </Section>
      <Section title={t("Terms and payment")}>
        <Card>
          <div className="pair">
            <Field
              name="trialEnd"
              type="date"
              label={t("Trial ends")}
              defaultValue={old?.trialEnd ?? ""}
            />
            <Field
              name="endDate"
              type="date"
              label={t("End date")}
              defaultValue={old?.endDate ?? ""}
            />
          </div>
          <div className="pair">
            <Field
              name="notice.every"
              type="number"
              min={0}
              label={t("Notice to cancel")}
              defaultValue={old?.notice?.every}
            />
            <Select
              name="notice.unit"
              label={t("Counted in")}
              options={unitOptions}
              defaultValue={old?.notice?.unit ?? "day"}
            />
          </div>
          <div className="pair">
            <Select
              name="payment"
              label={t("Payment")}
              options={[
                ["automatic", t("Automatic")],
                ["manual", t("Manual")],
              ]}
              defaultValue={old?.payment}
            />
            <Field
              name="cardDigits"
              inputMode="numeric"
              pattern="[0-9]{4}"
              autoComplete="off"
              label={t("Card’s last 4 digits")}
              defaultValue={old?.cardDigits ?? ""}
            />
          </div>
          <Field name="url" inputMode="url" label={t("Website")} defaultValue={old?.url ?? ""} />
          <TextArea
            name="notes"
            label={t("Notes")}
            hint={t("Members can read these.")}
            defaultValue={old?.notes ?? ""}
          />
        </Card>
      </Section>
    </Form>
  );
}
