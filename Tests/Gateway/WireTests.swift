import Runtime
import Settings
import TestSupport
import Testing
import Wire

@Suite struct WireTests {
  private func connected(
    to handler: @escaping WireServer.Handler,
    _ test: (WireClient) async throws -> Void
  ) async throws {
    let folder = try TemporaryFolder()
    let endpoint = try WireEndpoint(Environment(["MAGPIE_DATA_DIR": folder.path]))
    let log = Log(process: "test", threshold: .error)
    let (server, client) = (
      try await WireServer(endpoint, log: log), WireClient(endpoint, log: log)
    )
    let tasks = [Task { await server.run(handler) }, Task { await client.run() }]
    defer { for task in tasks { task.cancel() } }
    try await waitUntil("the client is connected") { client.isConnected }
    try await test(client)
    withExtendedLifetime(folder) {}
  }

  @Test func aReplyThatIsLongerThanALineArrivesWhole() async throws {
    let json = [34] + [UInt8](repeating: 97, count: WireLimits.line) + [34]
    try await connected(to: { _ in WireResponse(status: 200, body: .json(json)) }) { client in
      let reply = try await client.send(WireRequest(operation: "long", deadline: 300))
      let isWhole = try reply.body.bytes == json
      #expect(isWhole && reply.headers["Content-Type"] == "application/json")
    }
  }

  @Test func aReplyKeepsItsPlaceUntilItIsSent() async throws {
    let folder = try TemporaryFolder()
    let address = "unix:\(folder.path)/server.sock"
    let endpoint = try WireEndpoint(Environment(["MAGPIE_SERVER": address]))
    let server = try await WireServer(endpoint, log: Log(process: "test", threshold: .error))
    let places = FairSemaphore(1, longestQueue: 0)
    let serving = Task {
      await server.run { _ in
        var reply = WireResponse(
          status: 200,
          body: .binary(Spool(Array(repeating: 0, count: 3 << 20)))
        )
        reply.place = try? await places.take()
        return reply
      }
    }
    defer { serving.cancel() }
    let socket = try await Descriptor(connectingTo: try #require(SocketAddress(address)))
    let frames = """
      {"type":"hello","version":1}
      {"type":"request","id":1,"operation":"large","deadline":300}

      """
    try await socket.write(Array(frames.utf8))
    var lines = LineReader(socket, limit: WireLimits.line)
    // The greeting, the reply's head, and its first chunk.
    for _ in 1...3 { _ = try await lines.next() }
    await #expect(throws: FairSemaphore.QueueIsFull.self) { try await places.take() }
    socket.shutDown()
    try await waitUntil("the place is free") { (try? await places.take()) != nil }
    withExtendedLifetime(folder) {}
  }

  @Test func tooManyUploadsEndNoConnection() async throws {
    let upload = WireRequest(
      operation: "upload",
      deadline: 300,
      body: .binary(Spool([UInt8](repeating: 0, count: 100_000)))
    )
    try await connected(to: { _ in WireResponse(status: 204) }) { client throws in
      let sending = (1...300).map { _ in Task { try await client.send(upload).status } }
      for task in sending { #expect(try await [204, 503].contains(task.value)) }
    }
  }
}
