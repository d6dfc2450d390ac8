import type { IconName } from "icon-names";
import { Fragment, type ReactNode, useEffect, useRef } from "react";
import { type Action, useAction } from "../api/actions";
import type { PagedQuery } from "../api/queries";
import { t } from "../core/translate";
import { Button } from "./Button";
import { Icon } from "./Icon";
import { Link } from "./Link";
import { Loaded } from "./States";

/** A card of `Row`s. */
export function List({ children }: { children: ReactNode }) {
  return <ul className="list">{children}</ul>;
}

interface RowProps {
  title: ReactNode;
  detail?: ReactNode;
  icon?: IconName;
  /** In place of an icon, such as a `Picture`. */
  leading?: ReactNode;
  /** Shown at the end, inside the row's link. */
  value?: ReactNode;
  /** Buttons of their own, beside the row's link. */
  actions?: ReactNode;
  to?: string;
  onClick?: Action;
}

export function Row({ title, detail, icon, leading, value, actions, to, onClick }: RowProps) {
  const [run, isBusy] = useAction();
  const isClickable = !!to || !!onClick;
  const isEndFree = value === undefined && !actions;
  const content = (
    <>
      {icon ? (
        <span className="row-icon">
          <Icon name={icon} />
        </span>
      ) : (
        leading
      )}
      <span className="row-text">
        <span className="row-title">{title}</span>
        {detail && <span className="row-detail">{detail}</span>}
      </span>
      {value !== undefined && <span className="row-value">{value}</span>}
      {isClickable && isEndFree && <Icon name="chevron-right" />}
    </>
  );

  const main = () => {
    if (to) {
      return (
        <Link to={to} className="row-main">
          {content}
        </Link>
      );
    }
    if (!onClick) return <div className="row-main">{content}</div>;
    return (
      <button type="button" className="row-main" aria-busy={isBusy} onClick={() => run(onClick)}>
        {content}
      </button>
    );
  };

  return (
    <li className="row">
      {main()}
      {actions && <div className="row-actions">{actions}</div>}
    </li>
  );
}

/** Fetches the next page as it comes into view. */
export function MorePages({ query }: { query: PagedQuery<unknown> }) {
  const end = useRef<HTMLDivElement>(null);
  const loadMore = useRef(query.loadMore);
  loadMore.current = query.loadMore;
  const page = query.data;

  useEffect(() => {
    if (!page?.next || !end.current) return;
    const loadIfNear = ([seen]: IntersectionObserverEntry[]) => {
      if (seen?.isIntersecting) void loadMore.current();
    };
    const observer = new IntersectionObserver(loadIfNear, { rootMargin: "400px" });
    observer.observe(end.current);
    return () => observer.disconnect();
  }, [page]);

  if (!page?.next) return null;

  return (
    <div ref={end} className="cluster center">
      <Button kind="quiet" onClick={() => void query.loadMore()}>
        {t("Show more")}
      </Button>
    </div>
  );
}

interface PagedProps<Item> {
  query: PagedQuery<Item>;
  empty: ReactNode;
  /** A `Row` with a `key`. */
  children(item: Item, index: number): ReactNode;
}

export function PagedList<Item>({ query, empty, children }: PagedProps<Item>) {
  return (
    <Loaded query={query}>
      {({ items }) =>
        items.length === 0 ? (
          empty
        ) : (
          <Fragment>
            <List>{items.map(children)}</List>
            <MorePages query={query} />
          </Fragment>
        )
      }
    </Loaded>
  );
}
