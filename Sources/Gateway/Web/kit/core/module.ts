import type { IconName } from "icon-names";
import type { ComponentType } from "react";

export type Lazy = () => Promise<{ default: ComponentType }>;

export interface ScreenRoute {
  /** Such as `/products/{id}`. The first match wins. */
  path: string;
  load: Lazy;
  /**
   * `user` unless given.
   * A `visitor` screen is open to all, unless the operator has shut visitors out.
   */
  access?: "anyone" | "visitor" | "user" | "admin";
  /** Shown without tab bar and sidebar. */
  bare?: boolean;
}

export interface Destination {
  path: string;
  title: string;
  icon: IconName;
}

/**
 * What `modules/NAME/module.ts` exports.
 * It is part of the first download, so it imports screens lazily.
 */
export interface Module {
  /** As in `GET /status`. */
  name: string;
  title: string;
  /** For the phone's tab bar, where `title` has more than ten letters. */
  shortTitle?: string;
  icon: IconName;
  /** Its place among the modules, lowest first. */
  order: number;
  /** Its main screens. The module opens on the first. */
  sections: [Destination, ...Destination[]];
  screens: ScreenRoute[];
  /** Rows on the account screen, and on the administrator's. */
  settings?: Destination[];
  adminSettings?: Destination[];
  /** What Today proposes while it is empty. */
  firstStep?: Destination;
  /** A small card on `/glance`. */
  glance?: Lazy;
}
