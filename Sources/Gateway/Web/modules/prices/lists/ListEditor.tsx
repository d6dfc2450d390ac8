import type { ProductList } from "api-types";
import {
  api,
  Button,
  confirmAction,
  Field,
  Form,
  type FormValues,
  navigate,
  Sheet,
  Switch,
  t,
} from "kit";

/** Makes a list, or changes the one that is given. */
export function ListEditor({ list, onClose }: { list?: ProductList; onClose(): void }) {
  const save = async (values: FormValues) => {
    const body = {
      name: values.text("name"),
      isWishList: values.flag("isWishList"),
      household: values.flag("household"),
    };
    if (list) return api("PATCH /lists/{id}", { id: list.id, body });
    const created = await api("POST /lists", { body });
    navigate(`/lists/${created.id}`);
  };

  const remove = async (id: string) => {
    const title = t("Delete this list?");
    const text = t("Its products stay tracked.");
    const isConfirmed = await confirmAction({ title, text, action: t("Delete") });
    if (!isConfirmed) return;
    await api("DELETE /lists/{id}", { id });
    navigate("/lists", { replace: true });
  };

  const deleteButton = list && (
    <Button kind="danger" onClick={() => remove(list.id)}>
      {t("Delete")}
    </Button>
  );

  return (
    <Sheet title={list ? t("Edit the list") : t("New list")} onClose={onClose}>
      <Form submit={t("Save")} onSubmit={save} onDone={onClose} actions={deleteButton}>
        <Field
          name="name"
          label={t("Name")}
          defaultValue={list?.name}
          autoComplete="off"
          required
          autoFocus
        />
        <Switch
          name="household"
          label={t("Share with the household")}
          hint={t("They see all that is on it, private products too")}
          defaultChecked={list?.household}
        />
        <Switch
          name="isWishList"
          label={t("Wish list")}
          hint={t("Others can reserve a gift, and you never learn of it")}
          defaultChecked={list?.isWishList}
        />
      </Form>
    </Sheet>
  );
}
