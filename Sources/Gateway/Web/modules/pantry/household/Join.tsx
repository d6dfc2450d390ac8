import { api, Button, Empty, Loaded, navigate, Screen, t, useQuery, useSearchParam } from "kit";
import { useState } from "react";

export default function Join() {
  const [code] = useSearchParam("code");
  const [hasJoined, setJoined] = useState(false);
  const invitation = useQuery("GET /pantry/invitation", !hasJoined && { query: { code } });
  const join = async () => {
    await api("POST /pantry/members", { body: { code } });
    setJoined(true);
    navigate("/pantry", { replace: true });
  };
  return (
    <Screen title={t("Invitation", "Invito")} back="/pantry">
      <Loaded query={invitation}>
        {({ invitedBy }) => (
          <Empty
            icon="house-heart"
            title={t(`Share a pantry with ${invitedBy}`, `Condividi la dispensa con ${invitedBy}`)}
            text={t(
              "If you keep a pantry alone, what it holds comes along. If you share one, you leave it.",
              "Se hai una dispensa solo tua, il contenuto viene con te. Se ne condividi una, la lasci.",
            )}
          >
            <Button kind="primary" onClick={join}>
              {t("Join", "Accetta")}
            </Button>
          </Empty>
        )}
      </Loaded>
    </Screen>
  );
}
