import { Badge } from "kit";
import type { StatusLabel } from "./status";

export function StatusBadge({ status }: { status: StatusLabel }) {
  return <Badge tone={status.tone}>{status.title}</Badge>;
}
