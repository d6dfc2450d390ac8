import Fetching
import FoundationEssentials
import Glibc
import Runtime
import Settings

/// Starts the scraper again inside bubblewrap, where it and its browser see the system's programs,
/// the cookies, and no other file: neither the secret key nor the database's socket.
struct Sandbox {
  static let setting = Setting<Bool>(
    "MAGPIE_SANDBOX",
    "confine the scraper and its browser with bubblewrap",
    default: false,
    shownAs: "on when the server starts it",
    expects: "on or off"
  ) { ["on": true, "off": false][$0.lowercased()] }

  /// Set for the process that is inside.
  private static let insideMark = "MAGPIE_SANDBOXED"
  private static let systemPaths = """
    /bin /sbin /lib /lib64 /usr/bin /usr/sbin /usr/lib /usr/lib64 /usr/libexec /usr/share \
    /usr/local/bin /usr/local/lib /usr/local/share/ca-certificates /usr/local/share/fonts \
    /etc/alternatives /etc/chromium /etc/chromium.d /etc/fonts /etc/gai.conf /etc/hosts \
    /etc/ld.so.cache /etc/localtime /etc/nsswitch.conf /etc/resolv.conf /etc/ssl/certs \
    /etc/ssl/openssl.cnf /sys/devices/system/cpu /var/cache/fontconfig
    """.split(separator: " ").map(String.init)

  let environment: Environment
  let settings: FetchSettings
  /// Otherwise the cookies' folder is not made.
  let visitsShops: Bool

  /// Returns only inside the sandbox, with nil, or with the reason why this process goes on outside
  /// it.
  func enter() async throws(SettingError) -> String? {
    guard environment.variables[Self.insideMark] == nil else { return nil }
    guard try environment.value(of: Self.setting) else { return "It is switched off." }
    guard let bubblewrap = environment.program(named: "bwrap") else {
      return "bubblewrap is not installed."
    }
    let options = try options()
    // Once this process has been replaced there is no way back, so a trial comes first.
    let trial = try? await Subprocess.run(
      bubblewrap,
      options + ["/bin/true"],
      errors: .withOutput,
      deadline: .seconds(20)
    )
    guard trial?.exit == .code(0) else {
      return trial?.text.split(separator: "\n").last.map(String.init)
        ?? "bubblewrap does not start."
    }
    let command = [bubblewrap] + options + [Self.executable] + CommandLine.arguments.dropFirst()
    // This may be one of Dispatch's threads, which block signals.
    var signals = sigset_t()
    sigemptyset(&signals)
    pthread_sigmask(SIG_SETMASK, &signals, nil)
    execv(bubblewrap, command.map { strdup($0) } + [nil])
    return "\(SystemError("start bubblewrap"))"
  }

  private func options() throws(SettingError) -> [String] {
    let cookies = Self.absolute(settings.cookieFolder)
    if visitsShops {
      try? FileManager.default.createDirectory(
        atPath: cookies,
        withIntermediateDirectories: true,
        attributes: [.posixPermissions: 0o700]
      )
    }
    var options = ["--unshare-user", "--cap-drop", "ALL", "--dev", "/dev", "--tmpfs", "/tmp"]
    // Chromium starts its own sandbox for anyone but root.
    if geteuid() == 0 { options += ["--uid", "65534", "--gid", "65534"] }
    // systemd's protections forbid a fresh /proc. From another user namespace, a process's memory
    // and files are closed.
    options += ["--bind", "/proc", "/proc"]
    options += readOnly(["/proc/sys", "/proc/sysrq-trigger"] + Self.systemPaths + libraryFolders)
    // The data folder may lie inside one of those.
    options += [
      "--tmpfs", Self.absolute(try environment.dataFolder()), "--bind-try", cookies, cookies,
    ]
    options += readOnly([Self.executable] + browserPaths + namedFiles)
    return options + ["--setenv", Self.insideMark, "1", "--setenv", "TMPDIR", "/tmp", "--"]
  }

  private func readOnly(_ paths: [String]) -> [String] {
    paths.map(Self.absolute).flatMap { ["--ro-bind-try", $0, $0] }
  }

  /// A build that is not static finds Swift's libraries in the toolchain.
  private var libraryFolders: [String] {
    let maps = String(decoding: (try? SavedPage.read("/proc/self/maps")) ?? [], as: UTF8.self)
    let core = maps.split(separator: "\n").first { $0.hasSuffix("/libswiftCore.so") }?.drop {
      $0 != "/"
    }
    return core.map { [URL(filePath: String($0)).deletingLastPathComponent().path] } ?? []
  }

  /// A browser from elsewhere than Debian needs the folder that holds its resources.
  private var browserPaths: [String] {
    guard case .program(let path) = settings.browser else { return [] }
    let folder = URL(filePath: path).resolvingSymlinksInPath().deletingLastPathComponent().path
    if FileManager.default.fileExists(atPath: folder + "/icudtl.dat") {
      return [folder] + outsideSystem(path)
    }
    return outsideSystem(path)
  }

  private func outsideSystem(_ path: String) -> [String] {
    Self.systemPaths.contains { path.hasPrefix($0 + "/") } ? [] : [path]
  }

  /// The files that the scraper's own settings name.
  private var namedFiles: [String] {
    let names =
      FetchSettings.help.filter(\.isSecret).map { "\($0.name)_FILE" } + [
        "SSL_CERT_FILE", "SSL_CERT_DIR",
      ]
    return names.compactMap { environment.variables[$0] }.flatMap(outsideSystem)
  }

  private static var executable: String {
    URL(filePath: "/proc/self/exe").resolvingSymlinksInPath().path
  }

  private static func absolute(_ path: String) -> String {
    path.hasPrefix("/") ? path : FileManager.default.currentDirectoryPath + "/" + path
  }
}
