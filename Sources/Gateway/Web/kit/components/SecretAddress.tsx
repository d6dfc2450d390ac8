import type { Action } from "../api/actions";
import { t } from "../core/translate";
import { Button } from "./Button";
import { CopyField } from "./Display";

/** An address that lets anyone in who has it. It can be made, replaced and switched off. */
export function SecretAddress({
  url,
  renew,
  revoke,
}: {
  url?: string | null;
  renew: Action;
  revoke: Action;
}) {
  if (!url) {
    return (
      <Button kind="primary" onClick={renew}>
        {t("Create an address")}
      </Button>
    );
  }

  return (
    <>
      <CopyField label={t("Address")} value={url} />
      <div className="pair">
        <Button onClick={renew}>{t("New address")}</Button>
        <Button kind="danger" onClick={revoke}>
          {t("Switch off")}
        </Button>
      </div>
    </>
  );
}
