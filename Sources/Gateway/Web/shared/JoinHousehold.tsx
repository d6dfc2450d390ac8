import { api, Button, Empty, Loaded, navigate, Screen, t, useQuery, useSearchParam } from "kit";
import { useState } from "react";

export default function JoinHousehold() {
  const [code] = useSearchParam("code");
  const [hasJoined, setJoined] = useState(false);
  const invitation = useQuery("GET /household/invitation", !hasJoined && { query: { code } });

  const join = async () => {
    await api("POST /household/members", { body: { code } });
    setJoined(true);
    navigate(location.pathname.startsWith("/pantry") ? "/pantry" : "/household", { replace: true });
  };

  return (
    <Screen title={t("Invitation")} back="/">
      <Loaded query={invitation}>
        {({ invitedBy }) => (
          <Empty
            icon="house-heart"
            title={t("Share a household with {invitedBy}", { invitedBy })}
            text={t(
              "You share the pantry, and the lists that each of you marks as the household’s. If you are alone now, your pantry comes along. If you are in another household, you leave it.",
            )}
          >
            <Button kind="primary" onClick={join}>
              {t("Join")}
            </Button>
          </Empty>
        )}
      </Loaded>
    </Screen>
  );
}
