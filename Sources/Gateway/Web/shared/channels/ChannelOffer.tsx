import { Button, Notice, Sheet, savedStore, t, VerificationNotice } from "kit";
import { useEffect, useState } from "react";
import { useLacksChannel } from "./delivery";
import { NewChannel } from "./NewChannel";
import { PushOffer } from "./PushOffer";

export const wasOffered = savedStore("channel-offered", false);

export function ChannelChoices({ onDone }: { onDone(): void }) {
  return (
    <>
      <PushOffer />
      <VerificationNotice />
      <details>
        <summary>{t("Use ntfy, Telegram or another service")}</summary>
        <NewChannel onDone={onDone} />
      </details>
    </>
  );
}

/**
 * Opens once, if the user has no channel.
 * Render it where they have just asked to be told of something.
 */
export function ChannelOffer() {
  const lacksChannel = useLacksChannel();
  const [isOpen, setOpen] = useState(false);
  useEffect(() => {
    if (!lacksChannel || wasOffered.get()) return;
    wasOffered.set(true);
    setOpen(true);
  }, [lacksChannel]);
  const close = () => setOpen(false);
  if (!isOpen) return null;
  return (
    <Sheet title={t("Where should alerts go?")} onClose={close}>
      <ChannelChoices onDone={close} />
      <Button onClick={close}>{lacksChannel ? t("Not now") : t("Done")}</Button>
    </Sheet>
  );
}

export function NoChannelNotice() {
  if (!useLacksChannel()) return null;
  return (
    <Notice
      icon="bell-slash"
      action={
        <Button small kind="quiet" to="/account/channels">
          {t("Set up")}
        </Button>
      }
    >
      {t("Alerts reach only your inbox.")}
    </Notice>
  );
}
