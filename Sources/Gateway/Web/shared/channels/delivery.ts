import type { Channel, DeliveryReport } from "api-types";
import { api, type Query, t, toast, useQuery, useUser } from "kit";

export function showDeliveryReport({ delivered, failures }: DeliveryReport) {
  if (failures.length > 0) toast(failures.join(" "), { isError: true });
  else if (delivered > 0) toast(t("Test sent"));
  else toast(t("There is nowhere to send it yet"), { isError: true });
}

export const sendTest = async (id: string) =>
  showDeliveryReport(await api("POST /channels/{id}/test", { id }));

/** The channels that can work on this Magpie. */
export function useChannels(): Query<Channel[]> {
  const query = useQuery("GET /channels", useUser() ? { query: { limit: 100 } } : false);
  const offered = useQuery("GET /capabilities").data?.channels;
  return { ...query, data: query.data?.items.filter((channel) => offered?.includes(channel.kind)) };
}

/** True once it is known that alerts reach nothing but the inbox. */
export function useLacksChannel(): boolean {
  const user = useUser();
  const channels = useChannels().data;
  const devices = useQuery("GET /devices", user ? {} : false).data?.items;
  if (!user || !channels || !devices) return false;
  const reaches: Partial<Record<Channel["kind"], boolean>> = {
    inbox: false,
    push: devices.length > 0,
    email: user.emailVerified,
  };
  return !channels.some(({ kind, enabled }) => enabled && (reaches[kind] ?? true));
}
