import { Loaded, Screen, t, useParam, useQuery, useUser } from "kit";
import { ListItems } from "./ListItems";

/** Where a list's link leads. Someone who is signed in sees the reservations too. */
export default function SharedList() {
  const code = useParam("code");
  const user = useUser();
  const shared = useQuery("GET /shared-lists/{code}", { code });
  const id = shared.data?.id;
  const signedIn = useQuery("GET /lists/{id}", !!user && !!id && { id, query: { code } });
  return (
    <Screen title={shared.data?.name ?? t("List")} back="/">
      <Loaded query={user && id ? signedIn : shared}>
        {(list) => <ListItems list={list} code={code} />}
      </Loaded>
    </Screen>
  );
}
