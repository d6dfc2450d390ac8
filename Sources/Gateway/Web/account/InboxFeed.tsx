import { api, Loaded, SecretAddress, Sheet, t, useQuery } from "kit";

export function InboxFeed({ onClose }: { onClose(): void }) {
  return (
    <Sheet title={t("Atom feed")} onClose={onClose}>
      <p className="muted">
        {t("Add this address to your feed reader. Anyone who has it can read your notifications.")}
      </p>
      <Loaded query={useQuery("GET /notifications/feed")}>
        {({ url }) => (
          <SecretAddress
            url={url}
            renew={() => api("POST /notifications/feed")}
            revoke={() => api("DELETE /notifications/feed")}
          />
        )}
      </Loaded>
    </Sheet>
  );
}
