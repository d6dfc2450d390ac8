import { duration, Notice, t } from "kit";
import { useEffect, useRef, useState } from "react";
import { readFrame } from "./barcodes";

const pauseBetweenFrames = 0.25 * duration.second;

interface Props {
  isPaused: boolean;
  onCode(code: string): void;
}

/**
 * A packet that is still in view is not scanned again until it has been away for this many frames.
 */
const framesAway = 4;

/** Gives a function that takes what each frame showed, and tells whether it is a new packet. */
function newPacketFilter() {
  let lastCode: string | undefined;
  let emptyFrames = 0;
  return (code: string | undefined): code is string => {
    if (!code) {
      emptyFrames += 1;
      if (emptyFrames >= framesAway) lastCode = undefined;
      return false;
    }
    const isNew = code !== lastCode;
    lastCode = code;
    emptyFrames = 0;
    return isNew;
  };
}

function switchOff(stream: MediaStream) {
  for (const track of stream.getTracks()) track.stop();
}

export function Camera(props: Props) {
  const video = useRef<HTMLVideoElement>(null);
  const latest = useRef(props);
  latest.current = props;
  const [isRefused, setRefused] = useState(false);

  useEffect(() => {
    let isOpen = true;

    const watch = async (view: HTMLVideoElement) => {
      const isNewPacket = newPacketFilter();
      for (let frame = 1; isOpen; frame++) {
        await duration.sleep(pauseBetweenFrames);
        if (!isOpen || latest.current.isPaused || document.hidden) continue;
        const code = await readFrame(view, frame).catch(() => undefined);
        if (isOpen && isNewPacket(code)) latest.current.onCode(code);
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
      opening?.then(switchOff, () => undefined);
    };
  }, []);

  if (!navigator.mediaDevices || isRefused) {
    return (
      <Notice tone="neutral" icon="camera-video-off">
        {isRefused
          ? t("There is no camera, or Magpie may not use it.")
          : t("The live camera needs HTTPS.")}{" "}
        {t("Take a photo, or type the code.")}
      </Notice>
    );
  }

  return (
    <div className="pantry-camera">
      <video ref={video} autoPlay muted playsInline aria-label={t("Camera")} />
    </div>
  );
}
