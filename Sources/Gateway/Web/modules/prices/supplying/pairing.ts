/** What the web app hands to the extension. */
export interface Pairing {
  token: string;
  language: string;
  region?: string | null;
}

/** What the web app and the extension's script in its page say to each other. */
export type PairingMessage =
  | { magpie: "who-is-there" }
  | { magpie: "extension"; isPaired: boolean }
  | ({ magpie: "pair" } & Pairing);

export const pairingPath = "/prices/extension";

export function tell(message: PairingMessage) {
  postMessage(message, location.origin);
}

/** Answers a function that stops listening. */
export function listen(receive: (message: PairingMessage) => void): () => void {
  const listener = ({ source, data }: MessageEvent<PairingMessage | null>) => {
    if (source === window && data?.magpie) receive(data);
  };
  addEventListener("message", listener);
  return () => removeEventListener("message", listener);
}
