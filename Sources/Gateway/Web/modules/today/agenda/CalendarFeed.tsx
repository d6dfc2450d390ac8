import { api, Chips, Loaded, type Option, SecretAddress, Sheet, t, useQuery } from "kit";
import { useState } from "react";

export function CalendarFeed({
  options,
  chosen,
  onClose,
}: {
  options: Option[];
  chosen: string[];
  onClose(): void;
}) {
  const [modules, setModules] = useState(chosen);

  const narrowed = (url?: string | null) =>
    modules.length > 0
      ? url?.replace(/agenda\.ics$/, `selection.ics?modules=${modules.join(",")}`)
      : url;

  const feed = useQuery("GET /agenda/feed");
  const renew = () => api("POST /agenda/feed");

  return (
    <Sheet title={t("Calendar feed")} onClose={onClose}>
      <p className="muted">
        {t(
          "Subscribe to this address in your calendar app. Anyone who has it can read your agenda.",
        )}
      </p>
      <Chips
        label={t("Only these modules")}
        options={options}
        value={modules}
        onChange={setModules}
      />
      <Loaded query={feed}>
        {({ url }) => (
          <SecretAddress
            url={narrowed(url)}
            renew={renew}
            revoke={() => api("DELETE /agenda/feed")}
          />
        )}
      </Loaded>
    </Sheet>
  );
}
