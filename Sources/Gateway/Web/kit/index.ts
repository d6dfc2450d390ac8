export type { IconName } from "icon-names";
export { perform, useAction } from "./api/actions";
export { refreshQueries } from "./api/cache";
export { api, fetchFile, type Input, type Output, untypedCall } from "./api/client";
export { useLiveEvent } from "./api/events";
export { httpStatus } from "./api/httpStatus";
export { ApiError, hasStatus, messageOf } from "./api/problem";
export {
  largestPage,
  type PagedQuery,
  type Query,
  slowPollSeconds,
  usePaged,
  usePolling,
  useQuery,
} from "./api/queries";
export { beginSession, currentUser, endSession, useUser } from "./api/session";
export { isReachable, setTransport } from "./api/transport";
export { Chart } from "./charts/Chart";
export { AmountField } from "./components/AmountField";
export * from "./components/Button";
export * from "./components/Controls";
export * from "./components/Display";
export * from "./components/Fields";
export { Form, FormValues } from "./components/Form";
export * from "./components/Icon";
export * from "./components/Link";
export * from "./components/List";
export * from "./components/MoneyFields";
export * from "./components/Screen";
export * from "./components/SecretAddress";
export * from "./components/Sheet";
export * from "./components/States";
export * from "./components/TextWithLink";
export * from "./components/Toasts";
export * from "./components/UnconvertedNotice";
export * from "./components/VerificationNotice";
export * from "./core/browser";
export * as duration from "./core/durations";
export * from "./core/format";
export * from "./core/language";
export { useIsWide } from "./core/layout";
export type { Destination, Lazy, Module, ScreenRoute } from "./core/module";
export * from "./core/region";
export * from "./core/router";
export { savedStore } from "./core/storage";
export * from "./core/store";
export { type Theme, theme } from "./core/theme";
export { toast } from "./core/toast";
export { loadTexts, plural, t, tAs } from "./core/translate";
export { FileOptions, readFileOptions } from "./imports/FileOptions";
export { ImportFlow } from "./imports/ImportFlow";
export { ImportProgress } from "./imports/ImportProgress";
export { TableReading } from "./imports/TableReading";
export { useFileReading } from "./imports/useFileReading";
export { AskFriend } from "./sharing/AskFriend";
export { readShares, ShareFields } from "./sharing/ShareFields";
