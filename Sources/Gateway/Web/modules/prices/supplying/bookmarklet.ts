import { useEffect, useState } from "react";
import { copyPage, type PageCopy } from "./copyPage";

const ready = "magpie-ready";

/** Opens `/add`, and hands it the page once it asks. */
export const bookmarklet = `javascript:${encodeURI(
  `(()=>{const p=(${copyPage})(),o='${location.origin}',w=open(o+'/add?url='+encodeURIComponent(p.url));` +
    `addEventListener('message',e=>e.source===w&&e.data==='${ready}'&&w.postMessage(p,o))})()`,
).replaceAll("#", "%23")}`;

/** For the action "Run JavaScript on Web Page" in iOS's Shortcuts. */
export const shortcutScript = `completion((${copyPage})())`;

/** The page that the bookmarklet sends. A site can only send pages of its own. */
export function useSentPage(): PageCopy | undefined {
  const [page, setPage] = useState<PageCopy>();
  useEffect(() => {
    const receive = ({ source, origin, data }: MessageEvent<Partial<PageCopy> | null>) => {
      const isFromOpener = !!source && source === window.opener;
      if (!isFromOpener) return;
      const { url, html } = data ?? {};
      if (typeof url !== "string" || typeof html !== "string") return;
      // Only the first, so that the card cannot change under the user's finger.
      if (url.startsWith(`${origin}/`)) setPage((first) => first ?? { url, html });
    };
    addEventListener("message", receive);
    window.opener?.postMessage(ready, "*");
    return () => removeEventListener("message", receive);
  }, []);
  return page;
}
