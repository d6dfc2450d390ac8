import type { FilePreview, TablePreview } from "api-types";
import { useState } from "react";
import type { ReadingOptions } from "./FileOptions";

/** A file, and the two requests that take it. */
export interface FileSource {
  preview(query: ReadingOptions): Promise<FilePreview>;
  read(query: ReadingOptions): Promise<unknown>;
}

interface State {
  source: FileSource;
  query: ReadingOptions;
  table: TablePreview;
  /** What is shown of the file's result was read with these options. */
  isRead: boolean;
}

export type FileReading = ReturnType<typeof useFileReading>;

/**
 * Previews a file, and reads it unless something must be asked first.
 * `onStale` is told when a choice outdates that.
 */
export function useFileReading(onStale: () => void) {
  const [state, setState] = useState<State>();

  const start = async (source: FileSource, query: ReadingOptions) => {
    setState(undefined);
    const { table } = await source.preview(query);
    if (table) setState({ source, query, table, isRead: false });
    if (table?.questions.length) return;
    await source.read(query);
    if (table) setState({ source, query, table, isRead: true });
  };

  const choose = async (change: ReadingOptions) => {
    if (!state) return;
    const { columns, sign, scale, dateOrder, decimalMark } = state.table.reading;
    const { otherStates, payments, notPayments } = state.table.reading;
    const layout = { columns, sign, scale, dateOrder, decimalMark };
    const remembered =
      state.table.isRemembered &&
      ({ ...layout, otherStates, payments, notPayments } as ReadingOptions);
    const query = { ...state.query, ...remembered, ...change, remember: true };
    const { table } = await state.source.preview(query);
    onStale();
    setState(table ? { ...state, query, table, isRead: false } : undefined);
  };

  const read = async () => {
    if (!state) return;
    await state.source.read(state.query);
    setState({ ...state, isRead: true });
  };

  return {
    table: state?.table,
    isRead: state?.isRead,
    start,
    choose,
    read,
    clear: () => setState(undefined),
  };
}
