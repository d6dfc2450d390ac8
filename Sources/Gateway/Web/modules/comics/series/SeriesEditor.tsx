import type { ComicSeries } from "api-types";
import {
  api,
  Button,
  confirmAction,
  Field,
  Form,
  type FormValues,
  navigate,
  randomKey,
  Sheet,
  TextArea,
  t,
} from "kit";
import { useState } from "react";
import { RunFields, readRun } from "./RunFields";

async function remove({ id, title }: ComicSeries) {
  const text = t("Its issues go too, with what you read and rated.");
  const isConfirmed = await confirmAction({
    title: t("Delete {title}?", { title }),
    text,
    action: t("Delete"),
  });
  if (!isConfirmed) return;
  await api("DELETE /comics/series/{id}", { id });
  navigate("/comics/series", { replace: true });
}

export function SeriesEditor({ series, onClose }: { series?: ComicSeries; onClose(): void }) {
  const [idempotencyKey] = useState(randomKey);

  const save = async (values: FormValues) => {
    const body = {
      title: values.text("title"),
      year: values.number("year") || null,
      endYear: values.number("endYear") || null,
      publisher: values.text("publisher"),
      description: values.text("description"),
    };
    if (series) return api("PATCH /comics/series/{id}", { id: series.id, body });
    const { id } = await api("POST /comics/series", {
      idempotencyKey,
      body: { ...body, issues: readRun(values) },
    });
    await api("PUT /comics/series/{id}/follow", { id });
    navigate(`/comics/series/${id}`);
  };

  const actions = series && (
    <Button kind="danger" onClick={() => remove(series)}>
      {t("Delete")}
    </Button>
  );

  return (
    <Sheet title={series ? t("Edit series") : t("Add a series")} onClose={onClose}>
      <Form submit={t("Save")} onSubmit={save} onDone={onClose} actions={actions}>
        <Field name="title" label={t("Title")} defaultValue={series?.title} required autoFocus />
        <div className="pair">
          <Field
            name="year"
            type="number"
            label={t("First year")}
            defaultValue={series?.year ?? ""}
          />
          <Field
            name="endYear"
            type="number"
            label={t("Last year")}
            defaultValue={series?.endYear ?? ""}
          />
        </div>
        <Field name="publisher" label={t("Publisher")} defaultValue={series?.publisher ?? ""} />
        {!series && <RunFields />}
        <TextArea
          name="description"
          rows={2}
          label={t("Description")}
          defaultValue={series?.description ?? ""}
        />
      </Form>
    </Sheet>
  );
}

export function AddSeriesButton() {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button small icon="plus-lg" onClick={() => setOpen(true)}>
        {t("Add by hand")}
      </Button>
      {isOpen && <SeriesEditor onClose={() => setOpen(false)} />}
    </>
  );
}
