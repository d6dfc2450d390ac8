import {
  api,
  Button,
  Card,
  currentUser,
  endSession,
  FileButton,
  Form,
  type FormValues,
  fetchFile,
  ImportProgress,
  navigate,
  Screen,
  Sheet,
  saveFile,
  t,
  toast,
  useQuery,
  useSearchParam,
} from "kit";
import { useEffect, useState } from "react";
import { CurrentPassword, currentPassword } from "./CurrentPassword";
import { OpenDebts } from "./OpenDebts";

async function download() {
  const file = await fetchFile("GET /me/export");
  saveFile(file, file.name);
}

async function deleteAccount(values: FormValues) {
  await api("POST /me/deletion", { body: { currentPassword: currentPassword(values) } });
  navigate("/sign-in");
  endSession();
  toast(t("Your account is deleted"));
}

export default function Data() {
  const [isDeleting, setDeleting] = useState(false);
  const [importId, setImportId] = useSearchParam("import");

  const restore = async (body: File) => {
    const started = await api("POST /me/imports", { body });
    setImportId(started.id);
  };

  const running = useQuery("GET /imports/{id}", importId ? { id: importId } : false);
  const isImported = running.data?.status === "done";

  // The file brings the profile too.
  useEffect(() => {
    if (isImported) api("GET /me").then(currentUser.set, () => {});
  }, [isImported]);

  return (
    <Screen title={t("Your data")} back="/account">
      <Card>
        <h2>{t("Take it with you")}</h2>
        <p className="muted">
          {t("One file holds everything in your account. Any Magpie can import it.")}
        </p>
        <div className="cluster">
          <Button icon="download" onClick={download}>
            {t("Export")}
          </Button>
          <FileButton accept=".json,application/json" onFile={restore}>
            {t("Import")}
          </FileButton>
        </div>
      </Card>
      {importId && <ImportProgress id={importId} onChange={setImportId} donePath="/" />}
      <Button kind="danger" icon="trash" onClick={() => setDeleting(true)}>
        {t("Delete account")}
      </Button>
      {isDeleting && (
        <Sheet title={t("Delete your account?")} onClose={() => setDeleting(false)}>
          <p className="muted">
            {t("Your data is erased for good. Public comments stay, without your name.")}
          </p>
          <OpenDebts />
          <Form danger submit={t("Delete for good")} onSubmit={deleteAccount}>
            <CurrentPassword />
          </Form>
        </Sheet>
      )}
    </Screen>
  );
}
