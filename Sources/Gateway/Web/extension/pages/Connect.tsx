import { Field, Form, type FormValues, t } from "kit";
import { ask, type Status } from "../messages";
import { patternOfSite } from "../sites";
import { refreshStatus } from "./status";

function originOf(typed: string): string {
  try {
    const { origin } = new URL(typed.includes("://") ? typed : `https://${typed}`);
    if (/^https?:/.test(origin)) return origin;
  } catch {
    // The same words serve for every mistake.
  }
  throw new Error(t("That does not look like an address."));
}

async function connect(values: FormValues) {
  const home = originOf(values.text("home"));
  // Both start at once: a browser asks only during the click, and may close this panel to do so.
  const [, isAllowed] = await Promise.all([
    ask("chooseHome", home),
    chrome.permissions.request({ origins: [patternOfSite(home)] }),
  ]);
  if (!isAllowed) throw new Error(t("The extension needs access to your Magpie."));
  await refreshStatus();
}

/** Tells the extension which Magpie is the user's. `found` is the one in the open tab. */
export function Connect({ status, found }: { status: Status; found?: string }) {
  return (
    <Form submit={t("Continue")} onSubmit={connect}>
      <h2>{t("Which Magpie is yours?")}</h2>
      <Field
        name="home"
        inputMode="url"
        label={t("Its address")}
        hint={t("There you pair this browser with one click.")}
        placeholder="https://magpie.example.org"
        defaultValue={found ?? status.home ?? ""}
        required
      />
    </Form>
  );
}
