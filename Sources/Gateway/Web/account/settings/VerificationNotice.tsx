import { api, Button, Notice, t, toast, useQuery, useUser } from "kit";

async function resend() {
  await api("POST /me/verification");
  toast(t("The link is on its way", "Il link è in arrivo"));
}

export function VerificationNotice() {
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
        "Open the link in the mail we sent, to get alerts by e-mail.",
        "Apri il link nella mail che ti abbiamo inviato per ricevere avvisi via e-mail.",
      )}
    </Notice>
  );
}
