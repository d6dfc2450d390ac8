import type { BarcodeLookup } from "api-types";
import { api, Field, FileButton, Form, messageOf, Screen, t, toast } from "kit";
import { useEffect, useRef, useState } from "react";
import { useShelves } from "../shared";
import { Camera } from "./Camera";
import { Found } from "./Found";
import { readPhoto } from "./reading";

export default function Scan() {
  const [found, setFound] = useState<{ text: string; lookup: BarcodeLookup }>();
  const [isLooking, setLooking] = useState(false);
  const typing = useRef<HTMLDivElement>(null);
  useShelves();
  // A USB scanner is a keyboard. On a touch screen, the focus would only cover the camera with keys.
  useEffect(() => {
    if (!found && matchMedia("(pointer: fine)").matches) typing.current?.querySelector("input")?.focus();
  }, [found]);
  const look = async (text: string) => {
    setLooking(true);
    try {
      setFound({ text, lookup: await api("GET /pantry/barcodes/{code}", { code: text }) });
      navigator.vibrate?.(40);
    } finally {
      setLooking(false);
    }
  };
  const lookAtPhoto = async (file: File) => {
    const code = await readPhoto(file);
    if (code) await look(code);
    else toast(t("No barcode was found in this photo.", "Nessun codice a barre in questa foto."), { isError: true });
  };
  return (
    <Screen title={t("Scan", "Scansiona")}>
      <Camera
        isPaused={isLooking || !!found}
        onCode={(code) => look(code).catch((error) => toast(messageOf(error), { isError: true }))}
      />
      {found ? (
        <Found {...found} onDone={() => setFound(undefined)} />
      ) : (
        <div className="stack" ref={typing}>
          <Form inline submit={t("Look up", "Cerca")} onSubmit={(values) => look(values.text("code"))}>
            <Field
              name="code"
              label={t("Barcode", "Codice a barre")}
              hideLabel
              placeholder={t("Type a barcode", "Digita un codice")}
              inputMode="numeric"
              autoComplete="off"
              required
            />
          </Form>
          <FileButton icon="camera" accept="image/*" onFile={lookAtPhoto}>
            {t("From a photo", "Da una foto")}
          </FileButton>
        </div>
      )}
    </Screen>
  );
}
