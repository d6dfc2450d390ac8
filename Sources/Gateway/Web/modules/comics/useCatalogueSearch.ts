import { api, duration, messageOf, refreshQueries, toast } from "kit";
import { useEffect, useState } from "react";

const pauseInTyping = duration.second;
const pauseBetweenPolls = 2 * duration.second;
const longestSearch = 100;

/**
 * Has the catalogue searched once the typing has stopped, and refreshes the screen when it has
 * answered. True until then.
 */
export function useCatalogueSearch(q: string): boolean {
  const [isSearching, setSearching] = useState(false);

  useEffect(() => {
    setSearching(false);
    if (q.trim().length < 2) return;
    let isCurrent = true;

    const ask = async () => {
      try {
        const { isDone } = await api("POST /comics/catalogue/searches", {
          body: { q: q.slice(0, longestSearch) },
        });
        if (!isCurrent) return;
        setSearching(!isDone);
        if (isDone) await refreshQueries("/comics");
        else timer = setTimeout(ask, pauseBetweenPolls);
      } catch (error) {
        if (!isCurrent) return;
        setSearching(false);
        toast(messageOf(error), { isError: true });
      }
    };

    let timer = setTimeout(ask, pauseInTyping);
    return () => {
      isCurrent = false;
      clearTimeout(timer);
    };
  }, [q]);

  return isSearching;
}
