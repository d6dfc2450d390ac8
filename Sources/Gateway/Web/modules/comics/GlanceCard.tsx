import { Button, signInPath, t, useUser } from "kit";
import { NextIssues } from "./ToRead";

export default function GlanceCard() {
  return useUser() ? (
    <NextIssues />
  ) : (
    <Button to={signInPath()}>{t("Sign in to see what to read", "Accedi per vedere cosa leggere")}</Button>
  );
}
