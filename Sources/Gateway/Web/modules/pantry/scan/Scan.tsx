import type { BarcodeLookup } from "api-types";
import { api, Field, FileButton, Form, messageOf, Screen, t, toast } from "kit";
import { useEffect, useRef, useState } from "react";
import { useShelves } from "../shared";
import { readPhoto } from "./barcodes";
import { Camera } from "./Camera";
import { ScannedItemForm } from "./ScannedItemForm";

const vibrationMilliseconds = 40;

export default function Scan() {
  const [found, setFound] = useState<{ text: string; lookup: BarcodeLookup }>();
  const [isLooking, setLooking] = useState(false);
  const typing = useRef<HTMLDivElement>(null);
  useShelves();

  // A USB scanner is a keyboard.
  // On a touch screen, the focus would only cover the camera with keys.
  useEffect(() => {
    if (!found && matchMedia("(pointer: fine)").matches) {
      typing.current?.querySelector("input")?.focus();
    }
  }, [found]);

  const lookUp = async (text: string) => {
    setLooking(true);
    try {
      setFound({ text, lookup: await api("GET /pantry/barcodes/{code}", { code: text }) });
      navigator.vibrate?.(vibrationMilliseconds);
    } finally {
      setLooking(false);
    }
  };

  const lookUpPhoto = async (file: File) => {
    const code = await readPhoto(file);
    if (code) await lookUp(code);
    else toast(t("No barcode was found in this photo."), { isError: true });
  };

  return (
    <Screen title={t("Scan")}>
      <Camera
        isPaused={isLooking || !!found}
        onCode={(code) => lookUp(code).catch((error) => toast(messageOf(error), { isError: true }))}
      />
      {found ? (
        <ScannedItemForm {...found} onDone={() => setFound(undefined)} />
      ) : (
        <div className="stack" ref={typing}>
          <Form inline submit={t("Look up")} onSubmit={(values) => lookUp(values.text("code"))}>
            <Field
              name="code"
              label={t("Barcode")}
              hideLabel
              placeholder={t("Type a barcode")}
              inputMode="numeric"
              autoComplete="off"
              required
            />
          </Form>
          <FileButton icon="camera" accept="image/*" onFile={lookUpPhoto}>
            {t("From a photo")}
          </FileButton>
        </div>
      )}
    </Screen>
  );
}
