import type { Product } from "api-types";
import { Badge, Button, Sheet, t, tAs } from "kit";
import { useRef, useState } from "react";
import { ProductPicture } from "../parts/ProductRow";

function Viewer({ product: { title, images }, onClose }: { product: Product; onClose(): void }) {
  const strip = useRef<HTMLDivElement>(null);
  const [index, setIndex] = useState(0);

  const show = (next: number) => {
    const wrapped = (next + images.length) % images.length;
    strip.current?.scrollTo({ left: wrapped * strip.current.clientWidth });
  };

  return (
    <Sheet title={title} onClose={onClose} fullScreen>
      <div
        ref={strip}
        className="prices-pictures"
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the arrow keys scroll it.
        tabIndex={0}
        onScroll={({ currentTarget }) =>
          setIndex(Math.round(currentTarget.scrollLeft / currentTarget.clientWidth))
        }
      >
        {images.map((src, place) => (
          <img key={src} src={src} alt={`${title}, ${place + 1}`} />
        ))}
      </div>
      {images.length > 1 && (
        <div className="cluster center">
          <Button icon="chevron-left" label={t("Previous")} onClick={() => show(index - 1)} />
          <span aria-live="polite">
            {index + 1} / {images.length}
          </span>
          <Button
            icon="chevron-right"
            label={tAs("picture", "Next")}
            onClick={() => show(index + 1)}
          />
        </div>
      )}
    </Sheet>
  );
}

export function Gallery({ product }: { product: Product }) {
  const [isOpen, setOpen] = useState(false);
  const count = product.images.length;
  if (count === 0) return <ProductPicture product={product} />;

  return (
    <>
      <button
        type="button"
        className="prices-cover"
        aria-label={t("Show the pictures")}
        onClick={() => setOpen(true)}
      >
        <ProductPicture product={product} />
        {count > 1 && <Badge icon="images">{count}</Badge>}
      </button>
      {isOpen && <Viewer product={product} onClose={() => setOpen(false)} />}
    </>
  );
}
