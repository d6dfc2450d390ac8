import { Button, Notice, Switch, t } from "kit";
import { useEffect, useState } from "react";
import { ask, type Status } from "../messages";
import { isAllowed, patternOfShop, patternOfSite } from "../sites";
import { refreshStatus } from "./status";

export function AllowShop({ shop, url }: { shop: string; url: string }) {
  const [isOn, setOn] = useState(false);
  useEffect(() => void isAllowed(url).then(setOn), [url]);

  const change = async (isWanted: boolean) => {
    const origins = [patternOfShop(shop)];
    if (isWanted) await chrome.permissions.request({ origins });
    else await chrome.permissions.remove({ origins: [...origins, patternOfSite(url)] });
    setOn(await isAllowed(url));
  };

  return (
    <Switch
      label={t("Allow {shop}", { shop })}
      hint={t("The chart stands in its pages, and a visit refreshes what you track")}
      checked={isOn}
      onChange={change}
    />
  );
}

export function BackgroundChecksSwitch({ status }: { status: Status }) {
  return (
    <Switch
      label={t("Check blocked shops from this browser")}
      hint={t(
        "On allowed shops that refuse your Magpie, each due product opens briefly in a background tab",
      )}
      checked={status.checksBlockedShops}
      onChange={(isOn) => ask("setChecking", isOn).then(refreshStatus)}
    />
  );
}

export function WaitingShops({ status }: { status: Status }) {
  return (
    <>
      {status.waiting.map(({ shop, url }) => (
        <Notice
          key={shop}
          tone="warn"
          action={
            <Button small to={url}>
              {t("Open")}
            </Button>
          }
        >
          {t("{shop} wants to see a person before Magpie can carry on.", { shop })}
        </Notice>
      ))}
    </>
  );
}
