import { Button, navigate, t } from "kit";
import { ChannelChoices, wasOffered } from "shared/channels/ChannelOffer";
import { useLacksChannel } from "shared/channels/delivery";

function finish() {
  wasOffered.set(true);
  navigate("/", { replace: true });
}

/** The introduction's last step, after signing in. */
export default function FirstChannel() {
  const lacksChannel = useLacksChannel();
  return (
    <div className="auth">
      <h1>{t("Turn alerts on")}</h1>
      <p className="muted">{t("Choose where Magpie tells you of a drop.")}</p>
      <ChannelChoices onDone={finish} />
      <Button onClick={finish}>{lacksChannel ? t("Not now") : t("Done")}</Button>
    </div>
  );
}
