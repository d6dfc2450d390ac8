import { Field, type FormValues, t, useUser } from "kit";

/** An account without a password proves itself by a recent sign-in. */
export function CurrentPassword() {
  if (!useUser()?.hasPassword) return null;
  return (
    <Field
      name="currentPassword"
      type="password"
      label={t("Current password")}
      autoComplete="current-password"
      required
    />
  );
}

export const currentPassword = (values: FormValues) => values.raw("currentPassword") || undefined;
