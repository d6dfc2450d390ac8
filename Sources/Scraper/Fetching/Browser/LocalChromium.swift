import FoundationEssentials
import Glibc
import Runtime

/// Headless Chromium as a subprocess. Its DevTools messages go through a pipe, each ended by a zero
/// byte.
actor LocalChromium: BrowserConnection {
  private static let flags = [
    "--headless", "--remote-debugging-pipe", "--no-startup-window", "--no-first-run",
    "--window-size=1366,900",
    // It can find no host by itself, so all that does not go through a visit's proxy fails.
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--disable-quic",
    "--webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--disable-background-networking", "--disable-component-update", "--disable-extensions",
    "--disable-sync",
    "--disable-features=AutofillServerCommunication,OptimizationHints,Translate,MediaRouter,"
      + "SpareRendererForSitePerProcess,WebUIOmniboxPopup,WebUIOmniboxAimPopup,InitialWebUI",
    "--disable-gpu", "--disable-dev-shm-usage", "--disable-crash-reporter", "--mute-audio",
    "--password-store=basic",
  ]
  /// Chromium wants its pipe on descriptors 3 and 4. The script is fixed, and nothing from a page
  /// or a user reaches it.
  private static let launcher = #"exec "$0" "$@" 3<&0 4>&1 </dev/null >/dev/null 2>"$HOME/errors""#

  let guardHost = "127.0.0.1"
  private let process: Subprocess
  private let folder =
    FileManager.default.temporaryDirectory.path + "/magpie-browser-\(UUID().uuidString.prefix(13))"
  private var pending: [UInt8] = []
  private var lastWrite: Task<Void, Never>?

  init(program: String, searchPath: String) throws {
    try FileManager.default.createDirectory(
      atPath: folder,
      withIntermediateDirectories: false,
      attributes: [.posixPermissions: 0o700]
    )
    // Chromium refuses to start its sandbox as root. Inside the scraper's own sandbox nobody is
    // root.
    let flags =
      Self.flags + ["--user-data-dir=\(folder)"] + (geteuid() == 0 ? ["--no-sandbox"] : [])
    process = try Subprocess(
      "/bin/sh",
      ["-c", Self.launcher, program] + flags,
      environment: ["PATH": searchPath, "HOME": folder, "TMPDIR": folder],
      errors: .discarded
    )
  }

  func send(_ message: [UInt8]) {
    // A pipe takes one writer at a time.
    lastWrite = Task { [lastWrite, process] in
      await lastWrite?.value
      try? await process.write(message + [0])
    }
  }

  func receive() async -> [[UInt8]]? {
    guard pending.count < DevTools.messageLimit, let more = try? await process.output.read() else {
      return nil
    }
    var messages: [[UInt8]] = []
    for (index, part) in more.split(separator: 0, omittingEmptySubsequences: false).enumerated() {
      if index > 0 { messages.append(exchange(&pending, with: [])) }
      pending += part
    }
    return messages
  }

  func close() async -> String {
    process.kill()
    await process.wait()
    let errors = String(
      decoding: FileManager.default.contents(atPath: folder + "/errors") ?? Data(),
      as: UTF8.self
    )
    await removeFolder()
    let lines = errors.split(separator: "\n")
    let reason = lines.first { $0.contains("FATAL") || $0.contains("sandbox") } ?? lines.last ?? ""
    // Its log lines start with the process, the time and the source file, in brackets.
    let words = reason.hasPrefix("[") ? reason.drop { $0 != "]" }.dropFirst(2) : reason
    return words.isEmpty ? "Chromium ended." : "Chromium ended: \(words.prefix(300))"
  }

  /// Its other processes may write there for a moment longer.
  private func removeFolder() async {
    for _ in 0..<20 where FileManager.default.fileExists(atPath: folder) {
      if (try? FileManager.default.removeItem(atPath: folder)) == nil {
        try? await Task.sleep(for: .milliseconds(25))
      }
    }
  }
}
