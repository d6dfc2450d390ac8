import Database
import Foundation
import HTTPClient
import Runtime
import TestSupport

/// The real executables as child processes, on a database of their own.
public actor Deployment: ReachableService {
  public nonisolated let url: String
  public nonisolated let settings: [String: String]
  public nonisolated let db: Database
  private var started: [Subprocess] = []
  public private(set) var server: Subprocess?
  public private(set) var gateway: Subprocess?

  /// Starts a server and a gateway. The defaults for `settings` are those of `TestStack`.
  public static func run(
    settings: [String: String] = [:],
    _ test: (Deployment) async throws -> Void
  ) async throws {
    try await withTestSettings(settings) { settings in
      let deployment = Deployment(settings, listen: try await freeAddress())
      try await ensuring {
        try await deployment.startGateway()
        try await deployment.startServer()
        try await test(deployment)
      } afterwards: {
        await deployment.killAll()
      }
    }
  }

  public static func freeAddress() async throws -> SocketAddress {
    let listener = try await Listener(.tcp(host: "127.0.0.1", port: 0))
    defer { listener.close() }
    return listener.address
  }

  private init(_ settings: [String: String], listen: SocketAddress) {
    self.settings = settings.merging(["MAGPIE_LISTEN": listen.description]) { $1 }
    url = "http://\(listen)"
    db = Database(url: settings["MAGPIE_DATABASE_URL"] ?? "", poolSize: 2)
  }

  /// Returns once `/healthz` answers 200.
  public func startServer() async throws {
    server = try start("magpie-server", ["serve"])
    try await waitUntil("all tiers work") { @Sendable in
      await (try? send("GET", "/healthz").status) == 200
    }
  }

  public func startGateway() async throws {
    gateway = try start("magpie-gateway", [])
    try await waitUntil("the gateway answers") { @Sendable in
      await (try? send("GET", "/healthz")) != nil
    }
  }

  /// With SIGKILL.
  public func killServer() async {
    server?.kill()
    await server?.wait()
  }

  /// Starts another process with this deployment's settings. It is killed when the test ends.
  public func start(
    _ name: String,
    _ arguments: [String],
    settings extra: [String: String] = [:]
  ) throws -> Subprocess {
    let process = try Subprocess(
      builtExecutable(name),
      arguments,
      environment: settings.merging(extra) { $1 }
    )
    started.append(process)
    return process
  }

  /// Runs a command of `magpie-server` to its end; its messages are in the output too.
  @discardableResult
  public nonisolated func command(
    _ arguments: String...,
    input: String = ""
  ) async throws -> Subprocess.Finished {
    try await Subprocess.run(
      builtExecutable("magpie-server"),
      arguments,
      environment: settings,
      input: Array(input.utf8),
      errors: .withOutput,
      deadline: .seconds(120)
    )
  }

  private func killAll() async {
    for process in started {
      process.kill()
      await process.wait()
    }
    db.close()
  }
}
