import { api } from "../api/client";
import { useQuery } from "../api/queries";
import { useUser } from "../api/session";
import { toast } from "../core/toast";
import { t } from "../core/translate";
import { Button } from "./Button";
import { Notice } from "./States";

async function resend() {
  await api("POST /me/verification");
  toast(t("The link is on its way"));
}

const forAlerts = t("Open the link in the mail we sent, to get alerts by e-mail.");

/** Shown until the user has confirmed their address. `text` says what that is needed for. */
export function VerificationNotice({ text = forAlerts }) {
  const user = useUser();
  const sendsMail = useQuery("GET /capabilities").data?.sendsMail;
  if (!sendsMail || user?.emailVerified) return null;

  return (
    <Notice
      tone="warn"
      icon="envelope"
      action={
        <Button small onClick={resend}>
          {t("Send again")}
        </Button>
      }
    >
      {text}
    </Notice>
  );
}
