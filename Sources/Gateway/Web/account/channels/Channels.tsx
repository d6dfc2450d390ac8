import type { Channel } from "api-types";
import { Button, formatAgo, List, Loaded, Row, Screen, Sheet, t, VerificationNotice } from "kit";
import { useState } from "react";
import { ChannelEditor } from "./ChannelEditor";
import { sendTest, useChannels } from "./delivery";
import { channelName, kindOf } from "./kinds";
import { NewChannel } from "./NewChannel";
import { PushOffer } from "./PushOffer";

function Health({ channel }: { channel: Channel }) {
  const { enabled, digest, failure, summary, lastDeliveredAt } = channel;
  const facts = [
    !enabled && t("Off", "Disattivato"),
    summary,
    digest && t("daily digest", "riepilogo giornaliero"),
    lastDeliveredAt && `${t("last sent", "ultimo invio")} ${formatAgo(lastDeliveredAt)}`,
  ].filter(Boolean);
  return (
    <>
      {facts.join(" · ")} {failure && <span className="bad">{failure}</span>}
    </>
  );
}

export default function Channels() {
  const channels = useChannels();
  const [edited, setEdited] = useState<Channel>();
  const [isAdding, setAdding] = useState(false);
  const addTitle = t("Add a channel", "Aggiungi un canale");
  return (
    <Screen title={t("Channels", "Canali")} back="/account">
      <p className="muted">
        {t(
          "Everything lands in your inbox. Channels bring it to you.",
          "Tutto arriva nelle tue notifiche. I canali te lo portano dove sei.",
        )}
      </p>
      <PushOffer />
      <VerificationNotice />
      <Loaded query={channels}>
        {(items) => (
          <List>
            {items
              .filter((channel) => channel.kind !== "inbox")
              .map((channel) => (
                <Row
                  key={channel.id}
                  icon={kindOf(channel.kind).icon}
                  title={channelName(channel)}
                  detail={<Health channel={channel} />}
                  onClick={() => setEdited(channel)}
                  actions={
                    <Button small onClick={() => sendTest(channel.id)}>
                      {t("Test", "Prova")}
                    </Button>
                  }
                />
              ))}
            <Row
              icon="plus-lg"
              title={addTitle}
              detail="ntfy, Telegram, Discord, webhook, Apprise"
              onClick={() => setAdding(true)}
            />
          </List>
        )}
      </Loaded>
      {edited && <ChannelEditor channel={edited} onClose={() => setEdited(undefined)} />}
      {isAdding && (
        <Sheet title={addTitle} onClose={() => setAdding(false)}>
          <NewChannel onDone={() => setAdding(false)} />
        </Sheet>
      )}
    </Screen>
  );
}
