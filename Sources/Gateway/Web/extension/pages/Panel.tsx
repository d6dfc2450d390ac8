import type { PagePreview } from "api-types";
import { Button, Empty, Loaded, Loading, refreshQueries, t } from "kit";
import type { PageCopy } from "modules/prices/supplying/copyPage";
import { matchesStored, PageCard } from "modules/prices/supplying/PageCard";
import { storePage, usePreview } from "modules/prices/supplying/usePreview";
import { useEffect, useState } from "react";
import type { Status } from "../messages";
import { Connect } from "./Connect";
import { PickedPrice } from "./PickedPrice";
import { AllowShop, BackgroundChecksSwitch, WaitingShops } from "./switches";
import { readTab, type ShownTab, startPicking } from "./tab";

interface Props {
  status: Status;
  tabId: number;
  page: PageCopy;
}

function Product({ status, tabId, page, preview }: Props & { preview: PagePreview }) {
  const { reading, product, shop } = preview;
  // Another price waits for the user's word, since they may have chosen another size.
  const isSeenAgain = !!product?.isTracked && matchesStored(reading, product);

  useEffect(() => {
    if (isSeenAgain) storePage(page).then(() => refreshQueries(), console.warn);
  }, [isSeenAgain, page]);

  const correction = reading.status !== "blocked" && (
    <Button small kind="quiet" icon="cursor" onClick={() => startPicking(tabId)}>
      {reading.amount ? t("Wrong price?") : t("Click the price")}
    </Button>
  );

  return (
    <>
      <PageCard preview={preview} page={page} home={status.home ?? ""} correction={correction} />
      <div className="stack extension-footer">
        <AllowShop shop={shop} url={page.url} />
        {product?.check.cause && <BackgroundChecksSwitch status={status} />}
      </div>
    </>
  );
}

function Reading(props: Props) {
  return (
    <Loaded query={usePreview(props.page)}>
      {(preview) => <Product {...props} preview={preview} />}
    </Loaded>
  );
}

function Content({ status }: { status: Status }) {
  const [tab, setTab] = useState<ShownTab>();
  useEffect(() => void readTab().then(setTab), []);
  if (!tab) return <Loading />;
  const { id, page, isMagpie, isPicked } = tab;
  if (!status.isPaired) {
    return (
      <Connect status={status} found={isMagpie && page ? new URL(page.url).origin : undefined} />
    );
  }
  if (!page || isMagpie) {
    return (
      <Empty
        icon="shop"
        title={t("Open a product’s page")}
        text={t("Then click Magpie’s icon again.")}
      />
    );
  }

  if (isPicked) {
    return (
      <PickedPrice tabId={id} page={page} onDone={() => setTab({ ...tab, isPicked: false })} />
    );
  }
  return <Reading status={status} tabId={id} page={page} />;
}

/** What a click on the toolbar's icon shows. */
export function Panel({ status }: { status: Status }) {
  return (
    <>
      <header className="extension-header">
        <h1>Magpie</h1>
        <Button
          small
          icon="gear"
          label={t("Settings")}
          onClick={() => chrome.runtime.openOptionsPage()}
        />
      </header>
      <WaitingShops status={status} />
      <Content status={status} />
    </>
  );
}
