import type { AlertRule, SaveTracking } from "api-types";
import {
  api,
  Button,
  Field,
  Form,
  type FormValues,
  formatPercent,
  List,
  largestPage,
  Row,
  t,
  useQuery,
} from "kit";
import { useState } from "react";
import { RuleFields } from "../tracking/RuleFields";

interface Props {
  apply(changes: SaveTracking): Promise<unknown>;
}

const usualPercents = [5, 10, 20, 30];

export function RuleChoice({ apply }: Props) {
  const [rule, setRule] = useState<AlertRule>({ kind: "percent", percent: 15 });
  return (
    <>
      <p className="muted">{t("Alert when it falls from today by")}</p>
      <div className="prices-buttons">
        {usualPercents.map((percent) => (
          <Button key={percent} onClick={() => apply({ rule: { kind: "percent", percent } })}>
            {formatPercent(percent)}
          </Button>
        ))}
      </div>
      <details>
        <summary>{t("Another rule")}</summary>
        <Form submit={t("Set the rule")} onSubmit={() => apply({ rule })}>
          <RuleFields rule={rule} onChange={setRule} withoutTarget />
        </Form>
      </details>
    </>
  );
}

interface GroupsProps {
  groups: { key: string; name: string }[];
  newLabel: string;
  add(key: string): unknown;
  remove(key: string): unknown;
  create(name: string): unknown;
}

/** Tags or lists, to put the selection into or take it out of. */
function Groups({ groups, newLabel, add, remove, create }: GroupsProps) {
  return (
    <>
      {groups.length > 0 && (
        <List>
          {groups.map(({ key, name }) => (
            <Row
              key={key}
              icon="plus-lg"
              title={name}
              onClick={() => add(key)}
              actions={
                <Button
                  small
                  icon="dash-lg"
                  label={t("Take out of {name}", { name })}
                  onClick={() => remove(key)}
                />
              }
            />
          ))}
        </List>
      )}
      <Form inline submit={t("Add")} onSubmit={(values: FormValues) => create(values.text("name"))}>
        <Field
          name="name"
          hideLabel
          label={newLabel}
          placeholder={newLabel}
          autoComplete="off"
          required
        />
      </Form>
    </>
  );
}

export function TagChoice({ apply }: Props) {
  const tags = useQuery("GET /trackings/tags").data?.items ?? [];
  const add = (tag: string) => apply({ addTags: [tag] });
  return (
    <Groups
      groups={tags.map(({ name }) => ({ key: name, name }))}
      newLabel={t("A new tag")}
      add={add}
      remove={(tag) => apply({ removeTags: [tag] })}
      create={add}
    />
  );
}

export function ListChoice({ apply }: Props) {
  const lists = useQuery("GET /lists", { query: { limit: largestPage } }).data?.items ?? [];
  const add = (addToList: string) => apply({ addToList });
  const create = async (name: string) => {
    const list = await api("POST /lists", { body: { name } });
    return add(list.id);
  };
  return (
    <Groups
      groups={lists.filter((list) => list.canAdd).map(({ id, name }) => ({ key: id, name }))}
      newLabel={t("A new list")}
      add={add}
      remove={(removeFromList) => apply({ removeFromList })}
      create={create}
    />
  );
}
