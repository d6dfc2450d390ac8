import { api } from "../api/client";
import { useQuery } from "../api/queries";
import { useUser } from "../api/session";
import { t } from "../core/language";
import { Button } from "./Button";
import { Notice } from "./States";
import { toast } from "./Toasts";

async function resend() {
  await api("POST /me/verification");
  toast(t("The link is on its way", "Il link è in arrivo"));
}

/** Shown until the user has confirmed their address. `purpose` says what that is needed for. */
export function VerificationNotice({ purpose = t("to get alerts by e-mail", "per ricevere avvisi via e-mail") }) {
  const user = useUser();
  const sendsMail = useQuery("GET /capabilities").data?.sendsMail;
  if (!sendsMail || user?.emailVerified) return null;
  return (
    <Notice
      tone="warn"
      icon="envelope"
      action={
        <Button small onClick={resend}>
          {t("Send again", "Invia di nuovo")}
        </Button>
      }
    >
      {t(
        `Open the link in the mail we sent, ${purpose}.`,
        `Apri il link nella mail che ti abbiamo inviato ${purpose}.`,
      )}
    </Notice>
  );
}
