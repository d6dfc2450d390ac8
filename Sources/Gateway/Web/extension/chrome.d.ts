/** The parts of the WebExtensions API that Magpie uses. Firefox has them under the same name. */
declare namespace chrome {
  interface Event<Arguments extends unknown[]> {
    addListener(listener: (...given: Arguments) => unknown): void;
  }

  namespace runtime {
    interface Sender {
      url?: string;
      frameId?: number;
      tab?: tabs.Tab;
    }
    const onMessage: Event<[message: unknown, sender: Sender, answer: (reply: unknown) => void]>;
    const onInstalled: Event<[{ reason: string }]>;
    const onStartup: Event<[]>;
    function sendMessage(message: unknown): Promise<unknown>;
    function getURL(path: string): string;
    function openOptionsPage(): Promise<void>;
  }

  namespace tabs {
    interface Tab {
      id: number;
      /** Only with access to the site. */
      url?: string;
      status?: "loading" | "complete";
    }
    const onUpdated: Event<[id: number, change: Partial<Tab>, tab: Tab]>;
    function get(id: number): Promise<Tab>;
    function query(filter: { active?: boolean; currentWindow?: boolean }): Promise<Tab[]>;
    function create(options: { url: string; active?: boolean }): Promise<Tab>;
    function update(
      id: number,
      change: { url?: string; active?: boolean; muted?: boolean },
    ): Promise<Tab>;
    function remove(id: number): Promise<void>;
  }

  namespace windows {
    function create(options: {
      url: string;
      type: "popup";
      width: number;
      height: number;
    }): Promise<unknown>;
  }

  namespace scripting {
    type Target = { target: { tabId: number } };
    function executeScript(script: Target & { files: string[] }): Promise<unknown>;
    function executeScript<Result, Arguments extends unknown[]>(
      script: Target & { func: (...given: Arguments) => Result; args?: Arguments },
    ): Promise<{ result?: Result }[]>;
  }

  namespace permissions {
    type Origins = { origins: string[] };
    const onAdded: Event<[Origins]>;
    const onRemoved: Event<[Origins]>;
    function getAll(): Promise<Origins>;
    function contains(wanted: Origins): Promise<boolean>;
    function request(wanted: Origins): Promise<boolean>;
    function remove(unwanted: Origins): Promise<boolean>;
  }

  namespace storage {
    interface Area {
      get<Values extends object>(defaults: Values): Promise<Values>;
      set(values: object): Promise<void>;
    }
    const local: Area;
    const session: Area;
  }

  namespace action {
    function setBadgeText(badge: { text: string | null; tabId?: number }): Promise<void>;
    function setBadgeBackgroundColor(badge: { color: string; tabId?: number }): Promise<void>;
    function openPopup(): Promise<void>;
  }

  namespace alarms {
    const onAlarm: Event<[{ name: string }]>;
    function create(name: string, timing: { periodInMinutes: number }): Promise<void>;
  }

  namespace notifications {
    const onClicked: Event<[id: string]>;
    function create(
      id: string,
      text: { type: "basic"; iconUrl: string; title: string; message: string },
    ): Promise<string>;
  }
}
