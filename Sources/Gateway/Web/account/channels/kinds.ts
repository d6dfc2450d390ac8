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

const address = { name: "url", label: t("Address", "Indirizzo"), required: true } as const;

const kinds: Partial<Record<Channel["kind"], Kind>> = {
  inbox: { title: t("Inbox", "Notifiche"), icon: "bell" },
  push: { title: "Push", icon: "app-indicator" },
  email: { title: "E-mail", icon: "envelope" },
  ntfy: {
    title: "ntfy",
    icon: "broadcast",
    fields: [
      {
        ...address,
        placeholder: "https://ntfy.sh/…",
        hint: t("The topic that you subscribe to in the ntfy app.", "L’argomento a cui sei iscritto nell’app ntfy."),
      },
      {
        name: "token",
        label: t("Access token, if the topic is protected", "Token di accesso, se l’argomento è protetto"),
      },
    ],
  },
  telegram: {
    title: "Telegram",
    icon: "telegram",
    fields: [
      {
        name: "token",
        label: t("Bot token", "Token del bot"),
        hint: t("Make a bot with @BotFather, and write to it.", "Crea un bot con @BotFather e scrivigli."),
        required: true,
      },
      {
        name: "chatId",
        label: t("Chat id", "Id della chat"),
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
        hint: t(
          "In the channel’s settings: Integrations, Webhooks.",
          "Nelle impostazioni del canale: Integrazioni, Webhook.",
        ),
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
        label: t("Signing secret", "Segreto di firma"),
        hint: t("Leave it empty to have one made.", "Lascialo vuoto per generarne uno."),
      },
    ],
  },
  apprise: {
    title: "Apprise",
    icon: "diagram-3",
    fields: [
      { ...address, placeholder: "http://…:8000/notify/…" },
      { name: "tag", label: t("Tag (optional)", "Tag (facoltativo)") },
      { name: "services", label: t("Apprise URLs (optional)", "URL di Apprise (facoltativi)") },
    ],
  },
};

export const kindOf = (kind: Channel["kind"]): Kind => kinds[kind] ?? { title: kind, icon: "send" };
export const channelName = (channel: Channel) => channel.name ?? kindOf(channel.kind).title;
