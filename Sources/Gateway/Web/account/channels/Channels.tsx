import type { Channel } from "api-types";
import {
  Button,
  formatAgo,
  joinFacts,
  List,
  Loaded,
  Row,
  Screen,
  Sheet,
  t,
  tAs,
  VerificationNotice,
} from "kit";
import { useState } from "react";
import { sendTest, useChannels } from "shared/channels/delivery";
import { channelName, kindOf } from "shared/channels/kinds";
import { NewChannel } from "shared/channels/NewChannel";
import { PushOffer } from "shared/channels/PushOffer";
import { ChannelEditor } from "./ChannelEditor";

function ChannelStatus({ channel }: { channel: Channel }) {
  const { enabled, digest, failure, summary, lastDeliveredAt } = channel;
  const facts = joinFacts(
    !enabled && tAs("channel", "Off"),
    summary,
    digest && t("daily digest"),
    lastDeliveredAt && t("last sent {when}", { when: formatAgo(lastDeliveredAt) }),
  );
  return (
    <>
      {facts} {failure && <span className="bad">{failure}</span>}
    </>
  );
}

export default function Channels() {
  const channels = useChannels();
  const [edited, setEdited] = useState<Channel>();
  const [isAdding, setAdding] = useState(false);
  const addTitle = t("Add a channel");

  return (
    <Screen title={t("Channels")} back="/account">
      <p className="muted">{t("Everything lands in your inbox. Channels bring it to you.")}</p>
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
                  detail={<ChannelStatus channel={channel} />}
                  onClick={() => setEdited(channel)}
                  actions={
                    <Button small onClick={() => sendTest(channel.id)}>
                      {t("Test")}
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
