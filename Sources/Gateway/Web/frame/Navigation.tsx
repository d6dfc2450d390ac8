import {
  Avatar,
  Button,
  type Destination,
  Icon,
  Link,
  type Module,
  signInPath,
  t,
  useAddress,
  useUser,
} from "kit";
import { Fragment, type ReactNode } from "react";

interface Props {
  modules: Module[];
  current?: Module;
}

const mostUnreadShown = 99;
const inbox: Destination = { path: "/inbox", title: t("Inbox"), icon: "bell" };
const account: Destination = { path: "/account", title: t("Account"), icon: "person-circle" };
const startOf = ({ sections, title, icon }: Module): Destination => ({
  path: sections[0].path,
  title,
  icon,
});

function NavigationLink({
  to,
  isCurrent,
  children,
}: {
  to: Destination;
  isCurrent?: boolean;
  children?: ReactNode;
}) {
  const { pathname } = useAddress();
  return (
    <Link
      to={to.path}
      className="destination"
      aria-current={(isCurrent ?? pathname === to.path) ? "page" : undefined}
    >
      <Icon name={to.icon} />
      <span>{to.title}</span>
      {children}
    </Link>
  );
}

function Unread({ count }: { count: number }) {
  if (count === 0) return null;
  const text = count > mostUnreadShown ? `${mostUnreadShown}+` : count;
  return <span className="unread-count">{text}</span>;
}

export function Sidebar({ modules, current, unread }: Props & { unread: number }) {
  const user = useUser();
  const { pathname } = useAddress();
  const showsSection =
    current &&
    current.sections.length > 1 &&
    current.sections.some(({ path }) => path === pathname);

  return (
    <nav className="sidebar" aria-label={t("Main")}>
      <Link to="/" className="brand">
        <img src="/icon.svg" alt="" />
        Magpie
      </Link>
      {modules.map((module) => {
        const sections = module.sections.map((section) => (
          <NavigationLink key={section.path} to={section} />
        ));
        if (modules.length === 1) return sections;
        return (
          <Fragment key={module.name}>
            <NavigationLink to={startOf(module)} isCurrent={module === current && !showsSection} />
            {module === current && sections.length > 1 && (
              <div className="sidebar-sections">{sections}</div>
            )}
          </Fragment>
        );
      })}
      <span className="grow" />
      {user ? (
        <>
          <NavigationLink to={inbox}>
            <Unread count={unread} />
          </NavigationLink>
          <NavigationLink to={account} />
        </>
      ) : (
        <Button kind="primary" to={signInPath()}>
          {t("Sign in")}
        </Button>
      )}
    </nav>
  );
}

/** The modules; or, when there is only one, its sections. */
export function TabBar({ modules, current }: Props) {
  const [first] = modules;
  return (
    <nav className="tab-bar" aria-label={t("Main")}>
      {first && modules.length === 1
        ? first.sections.map((section) => <NavigationLink key={section.path} to={section} />)
        : modules.map((module) => (
            <NavigationLink
              key={module.name}
              to={{ ...startOf(module), title: module.shortTitle ?? module.title }}
              isCurrent={module === current}
            />
          ))}
    </nav>
  );
}

/** A strip with many sections scrolls sideways. */
function showCurrent(strip: HTMLElement | null) {
  const current = strip?.querySelector<HTMLElement>("[aria-current]");
  if (!strip || !current) return;
  const middleOfCurrent = current.offsetLeft + current.offsetWidth / 2;
  strip.scrollLeft = middleOfCurrent - strip.offsetWidth / 2;
}

export function SectionStrip({ module }: { module: Module }) {
  const { pathname } = useAddress();
  if (module.sections.length < 2) return null;
  return (
    <nav className="tabs phone-only" aria-label={module.title} ref={showCurrent}>
      {module.sections.map(({ path, title }) => (
        <Link key={path} to={path} aria-current={path === pathname ? "page" : undefined}>
          {title}
        </Link>
      ))}
    </nav>
  );
}

export function Shortcuts({ unread }: { unread: number }) {
  const user = useUser();
  if (!user) {
    return (
      <div className="phone-only">
        <Button small kind="primary" to={signInPath()}>
          {t("Sign in")}
        </Button>
      </div>
    );
  }

  return (
    <div className="shortcuts phone-only">
      <Link to={inbox.path} className="button quiet round">
        <Icon name={inbox.icon} label={inbox.title} />
        <Unread count={unread} />
      </Link>
      <Link to={account.path} className="button round" aria-label={account.title}>
        <Avatar src={user.avatarUrl} name={user.firstName} />
      </Link>
    </div>
  );
}
