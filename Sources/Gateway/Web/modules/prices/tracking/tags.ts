import type { FormValues } from "kit";

/** The field `tags` holds them with commas between. */
export function readTags(values: FormValues): string[] {
  const parts = values.text("tags").split(",");
  return parts.map((part) => part.trim()).filter(Boolean);
}
