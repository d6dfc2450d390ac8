import type { Subscription } from "api-types";
import { Field, type FormValues, largestPage, Select, t, useQuery } from "kit";
import { useState } from "react";
import { CategoryEditor } from "../Categories";
import { plans, planText } from "../wording";

export function readNames(values: FormValues) {
  const plan = values.optional("plan") ?? null;
  return {
    name: values.text("name"),
    plan: plans.find(([, title]) => title === plan)?.[0] ?? plan,
    categoryId: values.optional("categoryId"),
  };
}

export function NameFields({ old }: { old?: Subscription }) {
  const services =
    useQuery("GET /subscriptions/services", { query: { limit: largestPage } }).data?.items ?? [];
  const categories =
    useQuery("GET /subscription-categories", { query: { limit: largestPage } }).data?.items ?? [];
  const [name, setName] = useState(old?.name ?? "");
  const [chosen, setChosen] = useState(old?.category.id);
  const [isAdding, setAdding] = useState(false);
  const usual = services.find(
    (service) => service.name.toLowerCase() === name.trim().toLowerCase(),
  )?.categoryId;
  const lastCategory = categories.at(-1);
  const categoryId = chosen ?? usual ?? lastCategory?.id;

  return (
    <>
      <Field
        name="name"
        label={t("Name")}
        list="subscriptions-services"
        autoComplete="off"
        value={name}
        onChange={(event) => setName(event.target.value)}
        required
      />
      <datalist id="subscriptions-services">
        {services.map((service) => (
          <option key={service.name} value={service.name} />
        ))}
      </datalist>
      <div className="pair">
        <Field
          name="plan"
          label={t("Plan")}
          list="subscriptions-plans"
          autoComplete="off"
          defaultValue={planText(old?.plan)}
        />
        <Select
          name="categoryId"
          label={t("Category")}
          options={
            categories.length
              ? [...categories.map(({ id, name }) => [id, name] as const), ["new", t("New…")]]
              : []
          }
          value={categoryId ?? ""}
          onChange={({ target }) =>
            target.value === "new" ? setAdding(true) : setChosen(target.value)
          }
        />
      </div>
      <datalist id="subscriptions-plans">
        {plans.map(([value, title]) => (
          <option key={value} value={title} />
        ))}
      </datalist>
      {isAdding && (
        <CategoryEditor onSaved={({ id }) => setChosen(id)} onClose={() => setAdding(false)} />
      )}
    </>
  );
}
