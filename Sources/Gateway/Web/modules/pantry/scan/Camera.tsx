import { Notice, t } from "kit";
import { useEffect, useRef, useState } from "react";
import { readFrame } from "./reading";

interface Props {
  isPaused: boolean;
  onCode(code: string): void;
}

/** A packet that is still in view is not scanned again until it has been away for this many frames. */
const framesAway = 4;

export function Camera(props: Props) {
  const video = useRef<HTMLVideoElement>(null);
  const latest = useRef(props);
  latest.current = props;
  const [isRefused, setRefused] = useState(false);
  useEffect(() => {
    let isOpen = true;
    const watch = async (view: HTMLVideoElement) => {
      let last: { code: string; missed: number } | undefined;
      for (let frame = 1; isOpen; frame++) {
        await new Promise((done) => setTimeout(done, 250));
        if (!isOpen || latest.current.isPaused || document.hidden) continue;
        const code = await readFrame(view, frame).catch(() => undefined);
        if (code && code !== last?.code && isOpen) latest.current.onCode(code);
        if (code) last = { code, missed: 0 };
        else if (last && ++last.missed >= framesAway) last = undefined;
      }
    };
    const opening = navigator.mediaDevices?.getUserMedia({
      video: { facingMode: "environment", width: { ideal: 1280 } },
    });
    opening?.then(
      (stream) => {
        if (!video.current || !isOpen) return;
        video.current.srcObject = stream;
        void watch(video.current);
      },
      () => setRefused(true),
    );
    return () => {
      isOpen = false;
      opening?.then(
        (stream) => {
          for (const track of stream.getTracks()) track.stop();
        },
        () => undefined,
      );
    };
  }, []);
  if (!navigator.mediaDevices || isRefused)
    return (
      <Notice tone="neutral" icon="camera-video-off">
        {isRefused
          ? t("There is no camera, or Magpie may not use it.", "Non c’è una fotocamera, o Magpie non può usarla.")
          : t("The live camera needs HTTPS.", "La fotocamera dal vivo richiede HTTPS.")}{" "}
        {t("Take a photo, or type the code.", "Scatta una foto o digita il codice.")}
      </Notice>
    );
  return (
    <div className="pantry-camera">
      <video ref={video} autoPlay muted playsInline aria-label={t("Camera", "Fotocamera")} />
    </div>
  );
}
