import { useEffect, useRef } from "react";
import { second, sleep } from "../core/durations";
import { sendAsUser, useUser } from "./session";

type Listener = (name: string | undefined, data?: unknown) => void;

interface Stream {
  listeners: Set<Listener>;
  control?: AbortController;
}

const shortestPause = 0.5 * second;
const longestPause = 30 * second;
const userStream = "/notifications/events";
const streams = new Map<string, Stream>();

async function readEvents(reply: Response, emit: Listener) {
  if (!reply.body) return;
  const reader = reply.body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  while (true) {
    const chunk = await reader.read();
    if (chunk.done) return;
    const events = (unfinished + chunk.value).split("\n\n");
    unfinished = events.pop() ?? "";
    for (const event of events) {
      const [, name, data] = /^event: (.*)\ndata: (.*)$/s.exec(event) ?? [];
      if (name && data) emit(name, JSON.parse(data));
    }
  }
}

/** Doubles with each failure. Its random part keeps browsers from all coming back at once. */
function pauseAfter(failures: number) {
  const pause = Math.min(longestPause, shortestPause * 2 ** failures);
  return sleep(pause * (1 + Math.random()));
}

/**
 * `EventSource` cannot send a token.
 * Streams end by design, so this connects again until it is aborted.
 */
async function keepConnected(path: string, signal: AbortSignal, emit: Listener) {
  let failures = 0;
  while (!signal.aborted) {
    try {
      const reply = await sendAsUser(path, { signal });
      failures = 0;
      emit(undefined);
      await readEvents(reply, emit);
    } catch {
      failures++;
    }
    await pauseAfter(failures);
  }
}

/** A hidden tab holds no connection. It catches up when it is shown, as after any other break. */
function connect(path: string, stream: Stream) {
  stream.control?.abort();
  if (document.hidden) return;
  stream.control = new AbortController();
  void keepConnected(path, stream.control.signal, (name, data) => {
    for (const each of stream.listeners) each(name, data);
  });
}

function connectAll() {
  for (const [path, stream] of streams) connect(path, stream);
}

document.addEventListener("visibilitychange", connectAll);
window.addEventListener("online", connectAll);

function listen(path: string, listener: Listener) {
  const stream = streams.get(path) ?? { listeners: new Set<Listener>() };
  if (!streams.has(path)) {
    streams.set(path, stream);
    connect(path, stream);
  }
  stream.listeners.add(listener);
  return () => {
    stream.listeners.delete(listener);
    if (stream.listeners.size > 0) return;
    stream.control?.abort();
    streams.delete(path);
  };
}

/**
 * Calls `onEvent` for each event of that name on the user's stream, or on the one at `path`.
 * It is also called, without data, on each connection, since events may have been missed.
 */
export function useLiveEvent(name: string, onEvent: (data: unknown) => void, path = userStream) {
  const userId = useUser()?.id;
  const latest = useRef(onEvent);
  latest.current = onEvent;
  useEffect(() => {
    if (path === userStream && !userId) return;
    return listen(path, (event, data) => {
      if (event === name || event === undefined) latest.current(data);
    });
  }, [name, path, userId]);
}
