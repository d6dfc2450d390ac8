import type { Feature, StartPage } from "api-types";
import {
  api,
  currentUser,
  Form,
  type FormValues,
  type Option,
  Select,
  Switch,
  t,
  useUser,
} from "kit";
import { useState } from "react";
import { useInstalledModules } from "shared/modules";

const purposes: Record<string, string> = {
  prices: t("Hear when a product’s price really drops"),
  subscriptions: t("What renews when, and what it costs"),
  pantry: t("Food at home, and the shopping list"),
  comics: t("New issues, and what you have read"),
  football: t("Your teams’ matches and goals"),
};

export function ModulesForm({ submit, onDone }: { submit: string; onDone(): void }) {
  const user = useUser();
  const installed = useInstalledModules();
  const [hidden, setHidden] = useState<string[]>(user?.hiddenModules ?? []);
  const shown = installed.filter(({ name }) => !hidden.includes(name));

  const save = async (values: FormValues) => {
    const body = {
      hiddenModules: hidden as Feature[],
      startPage: values.text("startPage") as StartPage,
    };
    currentUser.set(await api("PATCH /me", { body }));
  };

  return (
    <Form submit={submit} onSubmit={save} onDone={onDone}>
      {installed
        .filter(({ name }) => name !== "today")
        .map(({ name, title }) => (
          <Switch
            key={name}
            label={title}
            hint={purposes[name]}
            checked={!hidden.includes(name)}
            onChange={(isOn) =>
              setHidden(isOn ? hidden.filter((other) => other !== name) : [...hidden, name])
            }
          />
        ))}
      <p className="small muted">
        {t("A module that is off keeps its data, and sends you no notifications.")}
      </p>
      <Select
        name="startPage"
        label={t("Start page")}
        options={shown.map(({ name, title }): Option => [name, title])}
        defaultValue={user?.startPage ?? "today"}
      />
    </Form>
  );
}
