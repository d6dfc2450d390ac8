import type { ComicIssue } from "api-types";
import {
  api,
  Button,
  confirmAction,
  Field,
  Form,
  type FormValues,
  MoneyFields,
  navigate,
  readOptionalMoney,
  Sheet,
  TextArea,
  t,
} from "kit";
import { issueName } from "../parts";

export function IssueEditor({ issue, onClose }: { issue: ComicIssue; onClose(): void }) {
  const { id } = issue;

  const save = (values: FormValues) =>
    api("PATCH /comics/issues/{id}", {
      id,
      body: {
        number: values.text("number"),
        onSaleDate: values.optional("onSaleDate") ?? null,
        coverPrice: readOptionalMoney(values, "coverPrice"),
        title: values.text("title"),
        description: values.text("description"),
      },
    });

  const action = t("Delete");

  const remove = async () => {
    const isConfirmed = await confirmAction({
      title: t("Delete {name}?", { name: issueName(issue) }),
      action,
    });
    if (!isConfirmed) return;
    await api("DELETE /comics/issues/{id}", { id });
    navigate(`/comics/series/${issue.seriesId}`, { replace: true });
  };

  return (
    <Sheet title={t("Edit issue")} onClose={onClose}>
      <Form
        submit={t("Save")}
        onSubmit={save}
        onDone={onClose}
        actions={
          <Button kind="danger" onClick={remove}>
            {action}
          </Button>
        }
      >
        <div className="pair">
          <Field name="number" label={t("Number")} defaultValue={issue.number ?? ""} />
          <Field
            name="onSaleDate"
            type="date"
            label={t("On sale")}
            defaultValue={issue.onSaleDate ?? ""}
          />
        </div>
        <MoneyFields optional name="coverPrice" label={t("Cover price")} value={issue.coverPrice} />
        <Field name="title" label={t("Title")} defaultValue={issue.title ?? ""} />
        <TextArea
          name="description"
          label={t("Description")}
          defaultValue={issue.details?.description ?? ""}
        />
      </Form>
    </Sheet>
  );
}
