import {
  api,
  Button,
  Form,
  type FormValues,
  largestPage,
  MoneyFields,
  randomKey,
  readMoney,
  readShares,
  ShareFields,
  Sheet,
  Switch,
  t,
  toast,
  useQuery,
  useUser,
} from "kit";
import { useState } from "react";

/**
 * Asks what the shopping came to, and offers to split that. `onFinished` clears what was bought.
 */
export function FinishSheet({ onFinished, onClose }: { onFinished(): void; onClose(): void }) {
  const [idempotencyKey] = useState(randomKey);
  const [isSplit, setSplit] = useState(false);
  const me = { id: useUser()?.id ?? "", name: t("You") };
  const others =
    useQuery("GET /ledger/people", { query: { limit: largestPage } }).data?.items ?? [];
  const household = useQuery("GET /household").data?.members.map(({ id }) => id);

  const finish = () => {
    onFinished();
    onClose();
  };

  const save = async (values: FormValues) => {
    const body = {
      total: readMoney(values, "total"),
      shares: isSplit ? readShares(values) : undefined,
    };
    const { id } = await api("POST /pantry/trips", { idempotencyKey, body });
    toast(t("Total recorded"), { undo: () => api("DELETE /pantry/trips/{id}", { id }) });
  };

  return (
    <Sheet title={t("Finish the shopping")} onClose={onClose}>
      <Form
        submit={t("Record")}
        actions={<Button onClick={finish}>{t("Just clear")}</Button>}
        onSubmit={save}
        onDone={finish}
      >
        <MoneyFields name="total" label={t("Total paid")} />
        {others.length > 0 && (
          <Switch label={t("Split it")} checked={isSplit} onChange={setSplit} />
        )}
        {isSplit && household && <ShareFields people={[me, ...others]} ticked={household} />}
      </Form>
    </Sheet>
  );
}
