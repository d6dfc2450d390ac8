import CLibpq
import Glibc
import Runtime

/// One libpq connection in non-blocking mode.
// Unchecked: the pool lends a connection to one task at a time.
final class DatabaseConnection: @unchecked Sendable {
  private final class Prepared {
    let name: String
    /// From its first result; naming the columns costs as much as reading a row.
    var layout: ResultSet?

    init(name: String) {
      self.name = name
    }
  }

  private static let preparedLimit = 512

  private let handle: OpaquePointer
  private var prepared: [String: Prepared] = [:]

  init(url: String) async throws {
    // libpq resolves names with a blocking call even in its asynchronous mode.
    let address = try await offloaded { try Self.connect(url) }
    guard let handle = OpaquePointer(bitPattern: address) else {
      throw DatabaseError.unreachable("Out of memory.")
    }
    self.handle = handle
    PQsetnonblocking(handle, 1)
    try await script(
      """
      SET TIME ZONE 'UTC';
      SET datestyle = 'ISO';
      SET bytea_output = 'hex';
      SET client_min_messages = 'error';
      SET pg_trgm.word_similarity_threshold = 0.4;
      SET jit = off;
      SET client_connection_check_interval = '1s';
      SET idle_in_transaction_session_timeout = '5min';
      SET lock_timeout = '20s';
      SET statement_timeout = '2min'
      """
    )
  }

  deinit {
    PQfinish(handle)
  }

  /// False after a failure of the connection, or when a statement or transaction was left
  /// unfinished.
  var isReusable: Bool {
    PQstatus(handle) == CONNECTION_OK && PQtransactionStatus(handle) == PQTRANS_IDLE
  }

  var preparedCount: Int { prepared.count }

  /// An idle connection has nothing to say, unless it is goodbye.
  var wasClosedByServer: Bool {
    var descriptor = pollfd(fd: PQsocket(handle), events: Int16(POLLIN), revents: 0)
    return poll(&descriptor, 1, 0) != 0
  }

  func run(_ sql: SQL) async throws -> ResultSet {
    let (text, parameters) = sql.statement
    guard !parameters.contains(where: { $0?.utf8.contains(0) == true }) else {
      throw DatabaseError("Text cannot hold a NUL character.", code: "22021")
    }
    let statement = try await prepare(text)
    try await flush(after: send(text, prepared: statement, parameters: parameters))
    return try await nextResult(of: statement).get()
  }

  /// Runs statements that have no parameters.
  func script(_ text: StaticString) async throws {
    try await script(formatted: text.description)
  }

  /// PostgreSQL answers the `COMMIT` of a failed transaction with a rollback, and no error.
  func commit(with statement: StaticString) async throws {
    guard PQtransactionStatus(handle) != PQTRANS_INERROR else {
      throw DatabaseError("A statement failed, so the transaction was rolled back.", code: "25P02")
    }
    try await script(statement)
  }

  /// `text` must be a literal, or come from PostgreSQL's own `format`.
  func script(formatted text: String) async throws {
    try await flush(after: PQsendQuery(handle, text))
    _ = try await nextResult().get()
  }

  /// Waits for the next `NOTIFY` on a channel that this connection listens to.
  func notification() async throws -> String {
    while true {
      if let notification = PQnotifies(handle) {
        defer { PQfreemem(notification) }
        return String(cString: notification.pointee.extra)
      }
      try await receive(when: .readable)
    }
  }

  /// Nil once the connection holds as many as it may.
  private func prepare(_ text: String) async throws -> Prepared? {
    if let known = prepared[text] { return known }
    guard prepared.count < Self.preparedLimit else { return nil }
    let statement = Prepared(name: "s\(prepared.count)")
    try await flush(after: PQsendPrepare(handle, statement.name, text, 0, nil))
    _ = try await nextResult().get()
    prepared[text] = statement
    return statement
  }

  private func send(_ text: String, prepared: Prepared?, parameters: [String?]) -> Int32 {
    let copies = parameters.map { parameter in parameter.flatMap { strdup($0) } }
    defer { for copy in copies { free(copy) } }
    let values = copies.map { UnsafePointer($0) }
    let count = Int32(values.count)
    guard let prepared else {
      return PQsendQueryParams(handle, text, count, nil, values, nil, nil, 0)
    }
    return PQsendQueryPrepared(handle, prepared.name, count, values, nil, nil, 0)
  }

  private func flush(after sent: Int32) async throws {
    guard sent == 1 else { throw lost }
    while case let unsent = PQflush(handle), unsent != 0 {
      guard unsent == 1 else { throw lost }
      try await receive(when: .either)
    }
  }

  /// That of the last part of a script, or its first failure. Throws when the connection fails.
  private func nextResult(
    of statement: Prepared? = nil
  ) async throws -> Result<ResultSet, DatabaseError> {
    var outcome = Result<ResultSet, DatabaseError>.success(ResultSet())
    while true {
      try await waitForResult()
      guard let result = PQgetResult(handle) else { return outcome }
      defer { PQclear(result) }
      guard case .success = outcome else { continue }
      do {
        let set = try ResultSet(reading: result, layout: statement?.layout)
        if let statement, statement.layout == nil { statement.layout = set.withoutRows }
        outcome = .success(set)
      } catch {
        outcome = .failure(error)
      }
    }
  }

  private func waitForResult() async throws {
    while PQisBusy(handle) == 1 { try await receive(when: .readable) }
  }

  private func receive(when readiness: Poller.Readiness) async throws {
    guard PQsocket(handle) >= 0 else { throw lost }
    try await Poller.wait(for: PQsocket(handle), until: readiness)
    guard PQconsumeInput(handle) == 1 else { throw lost }
  }

  private var lost: DatabaseError { .unreachable(Self.message(of: handle)) }

  private static func message(of handle: OpaquePointer?) -> String {
    String(cString: PQerrorMessage(handle)).split(whereSeparator: \.isWhitespace).joined(
      separator: " "
    )
  }

  private static func connect(_ url: String) throws -> UInt {
    // What the URL itself says overrides the defaults before it.
    let options = [
      ("connect_timeout", "5"), ("application_name", "magpie"), ("keepalives_idle", "10"),
      ("keepalives_interval", "5"),
      ("tcp_user_timeout", "25000"), ("dbname", url), ("client_encoding", "UTF8"),
    ]
    let keys = options.map { key, _ in strdup(key) }
    let values = options.map { _, value in strdup(value) }
    defer { for text in keys + values { free(text) } }
    let handle = PQconnectdbParams(
      keys.map { UnsafePointer($0) } + [nil],
      values.map { UnsafePointer($0) } + [nil],
      1
    )
    guard PQstatus(handle) == CONNECTION_OK else {
      defer { PQfinish(handle) }
      throw DatabaseError.unreachable(message(of: handle))
    }
    return UInt(bitPattern: handle)
  }
}
