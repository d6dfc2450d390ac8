import type { Channel, ChannelTarget } from "api-types";
import { type IconName, t } from "kit";

export interface TargetField {
  name: keyof ChannelTarget;
  label: string;
  hint?: string;
  placeholder?: string;
  required?: boolean;
}

interface Kind {
  title: string;
  icon: IconName;
  /** Those with fields are the ones that a user adds. */
  fields?: TargetField[];
}

const address = { name: "url", label: t("Address"), required: true } as const;

const kinds: Partial<Record<Channel["kind"], Kind>> = {
  inbox: { title: t("Inbox"), icon: "bell" },
  push: { title: "Push", icon: "app-indicator" },
  email: { title: t("E-mail"), icon: "envelope" },
  ntfy: {
    title: "ntfy",
    icon: "broadcast",
    fields: [
      {
        ...address,
        placeholder: "https://ntfy.sh/…",
        hint: t("The topic that you subscribe to in the ntfy app."),
      },
      {
        name: "token",
        label: t("Access token, if the topic is protected"),
      },
    ],
  },
  telegram: {
    title: "Telegram",
    icon: "telegram",
    fields: [
      {
        name: "token",
        label: t("Bot token"),
        hint: t("Make a bot with @BotFather, and write to it."),
        required: true,
      },
      {
        name: "chatId",
        label: t("Chat id"),
        hint: "api.telegram.org/botTOKEN/getUpdates",
        required: true,
      },
    ],
  },
  discord: {
    title: "Discord",
    icon: "discord",
    fields: [
      {
        ...address,
        hint: t("In the channel’s settings: Integrations, Webhooks."),
      },
    ],
  },
  webhook: {
    title: "Webhook",
    icon: "braces",
    fields: [
      address,
      {
        name: "token",
        label: t("Signing secret"),
        hint: t("Leave it empty to have one made."),
      },
    ],
  },
  apprise: {
    title: "Apprise",
    icon: "diagram-3",
    fields: [
      { ...address, placeholder: "http://…:8000/notify/…" },
      { name: "tag", label: t("Tag (optional)") },
      { name: "services", label: t("Apprise URLs (optional)") },
    ],
  },
};

export const kindOf = (kind: Channel["kind"]): Kind => kinds[kind] ?? { title: kind, icon: "send" };
export const channelName = (channel: Channel) => channel.name ?? kindOf(channel.kind).title;
