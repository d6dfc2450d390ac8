import type { NewSubscription } from "api-types";
import { api, navigate, randomKey, Screen, t } from "kit";
import { useState } from "react";
import { SubscriptionForm } from "./SubscriptionForm";

export default function Add() {
  const [idempotencyKey] = useState(randomKey);
  const save = async (body: NewSubscription) => {
    const { id } = await api("POST /subscriptions", { body, idempotencyKey });
    navigate(`/subscriptions/${id}`, { replace: true });
  };
  return (
    <Screen title={t("New subscription")} back="/subscriptions/all">
      <SubscriptionForm onSave={save} />
    </Screen>
  );
}
