import { minute } from "./durations";

const keyBytes = 16;
const toHex = (byte: number) => byte.toString(16).padStart(2, "0");

/** `crypto.randomUUID` is missing over plain HTTP. */
export function randomKey(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(keyBytes));
  return Array.from(bytes, toHex).join("");
}

export function saveFile(file: Blob, name: string) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(file);
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), minute);
}

/** Such as "Firefox, Android", to tell sessions and push devices apart. */
export function deviceName(): string {
  const first = (names: string[]) => names.find((name) => navigator.userAgent.includes(name));
  const browser = first(["Firefox", "Edg", "Chrome", "Safari"])?.replace("Edg", "Edge");
  const system = first(["iPhone", "iPad", "Android", "Windows", "Mac", "Linux"]);
  return [browser, system].filter(Boolean).join(", ") || "Browser";
}

export const browserTimeZone = () => Intl.DateTimeFormat().resolvedOptions().timeZone;
