import { api } from "kit";

interface Detector {
  detect(picture: ImageBitmapSource): Promise<{ format: string; rawValue: string }[]>;
}

interface DetectorClass {
  new (options: { formats: string[] }): Detector;
  getSupportedFormats(): Promise<string[]>;
}

/**
 * The symbology identifiers that the server needs, for codes whose text alone could mean two
 * things.
 */
const identifiers: Record<string, string> = { ean_8: "]E4", upc_e: "]E0", pdf417: "]L2" };
const formats = ["ean_13", "upc_a", "data_matrix", "code_128", ...Object.keys(identifiers)];

const framesPerServerScan = 10;
const jpegQuality = 0.8;

async function findDetector(): Promise<Detector | undefined> {
  const Native = (window as { BarcodeDetector?: DetectorClass }).BarcodeDetector;
  const supported = (await Native?.getSupportedFormats().catch(() => [])) ?? [];
  const usable = formats.filter((format) => supported.some((one) => one === format));
  return Native && usable.length > 0 ? new Native({ formats: usable }) : undefined;
}

const detector = findDetector();

async function readOnDevice(picture: ImageBitmapSource): Promise<string | undefined> {
  const native = await detector;
  if (!native) return undefined;
  const [found] = await native.detect(picture).catch(() => []);
  if (!found) return undefined;
  const identifier = identifiers[found.format] ?? "";
  return identifier + found.rawValue;
}

async function readOnServer(body: Blob): Promise<string | undefined> {
  const { codes } = await api("POST /pantry/scans", { body });
  return codes[0];
}

export async function readPhoto(file: File): Promise<string | undefined> {
  return (await readOnDevice(file)) ?? readOnServer(file);
}

/**
 * Where the browser reads barcodes itself, the server gets one frame in ten, for the kinds that it
 * misses.
 */
export async function readFrame(
  video: HTMLVideoElement,
  frameNumber: number,
): Promise<string | undefined> {
  if (video.readyState < video.HAVE_CURRENT_DATA) return undefined;
  const found = await readOnDevice(video);
  if (found) return found;
  const isServersTurn = frameNumber % framesPerServerScan === 0;
  if (!isServersTurn && (await detector)) return undefined;
  const canvas = Object.assign(document.createElement("canvas"), {
    width: video.videoWidth,
    height: video.videoHeight,
  });
  canvas.getContext("2d")?.drawImage(video, 0, 0);
  const frame = await new Promise<Blob | null>((done) =>
    canvas.toBlob(done, "image/jpeg", jpegQuality),
  );
  return frame ? readOnServer(frame) : undefined;
}
