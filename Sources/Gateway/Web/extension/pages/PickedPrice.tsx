import type { PagePreview } from "api-types";
import { Button, Checkbox, Form, type FormValues, Loaded, Notice, t } from "kit";
import type { PageCopy } from "modules/prices/supplying/copyPage";
import { formatReading } from "modules/prices/supplying/PageCard";
import { storePage, usePreview } from "modules/prices/supplying/usePreview";
import { pickMark } from "../pickMark";
import { startPicking } from "./tab";

interface Props {
  tabId: number;
  page: PageCopy;
  onDone(): void;
}

function Question({ tabId, page, onDone, preview }: Props & { preview: PagePreview }) {
  const { reading, selector, shop } = preview;
  const figure = formatReading(reading);
  const again = <Button onClick={() => startPicking(tabId)}>{t("Click again")}</Button>;
  if (!figure || !selector) {
    return (
      <>
        <Notice tone="warn">
          {figure
            ? t("Magpie could not find that place again next time.")
            : t("Magpie finds no price in what you clicked.")}
        </Notice>
        {again}
      </>
    );
  }

  const save = (values: FormValues) =>
    storePage({ ...page, selector, atShop: values.flag("atShop") });

  return (
    <Form submit={t("Use this price")} onSubmit={save} onDone={onDone} actions={again}>
      <div>
        <h2>{t("Magpie now reads")}</h2>
        <strong className="prices-figure">{figure}</strong>
        <p className="small muted">{reading.title}</p>
      </div>
      <Checkbox
        name="atShop"
        label={t("Read all my products at {shop} there", { shop })}
        hint={t("Nothing changes for other users")}
      />
    </Form>
  );
}

/** Shows what the user's click reads as, before anything is stored. */
export function PickedPrice(props: Props) {
  const preview = usePreview(props.page, `[${pickMark}]`);
  return <Loaded query={preview}>{(data) => <Question {...props} preview={data} />}</Loaded>;
}
