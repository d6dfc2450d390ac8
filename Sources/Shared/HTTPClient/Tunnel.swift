import CCurl
import Runtime
import Synchronization

/// A connection that carries any bytes. One task at a time may read, and one may write.
public protocol ByteStream: Sendable {
  /// The next bytes, or nil at the end.
  func read() async throws -> [UInt8]?
  func write(_ bytes: [UInt8]) async throws
}

extension Descriptor: ByteStream {}

/// A bare connection that libcurl made, and so one that the guard and the proxy have treated as
/// they do a request.
public final class Tunnel: ByteStream {
  private let transfer: Mutex<Transfer>
  // Two handles on libcurl's socket, since each can have only one task waiting.
  private let incoming: Descriptor
  private let outgoing: Descriptor

  init(connecting transfer: Transfer) async throws {
    transfer.set(CURLOPT_CONNECT_ONLY, 1)
    transfer.set(CURLOPT_HTTPPROXYTUNNEL, 1)
    transfer.set(CURLOPT_HTTP_VERSION, Int(CURL_HTTP_VERSION_1_1))
    // A handle that has left its multi handle loses the connection, so this cannot run on a
    // `TransferLoop`.
    try await offloaded {
      if let failure = transfer.error(for: curl_easy_perform(transfer.handle)) { throw failure }
    }
    let socket = curl_get_socket(transfer.handle)
    incoming = try Descriptor(duplicating: socket)
    outgoing = try Descriptor(duplicating: socket)
    self.transfer = Mutex(transfer)
  }

  /// This machine's address on the connection.
  public var localHost: String? { incoming.localAddress?.host }

  public func read() async throws -> [UInt8]? {
    while true {
      var code = CURLE_OK
      let bytes = [UInt8](unsafeUninitializedCapacity: 1 << 16) { buffer, count in
        code = transfer.withLock {
          curl_easy_recv($0.handle, buffer.baseAddress, buffer.count, &count)
        }
      }
      if code == CURLE_OK { return bytes.isEmpty ? nil : bytes }
      guard code == CURLE_AGAIN else {
        throw HTTPError.cutOff(String(cString: curl_easy_strerror(code)))
      }
      try await incoming.wait(until: .readable)
    }
  }

  public func write(_ bytes: [UInt8]) async throws {
    var rest = bytes[...]
    while !rest.isEmpty {
      var count = 0
      let code = rest.withUnsafeBytes { buffer in
        transfer.withLock { curl_easy_send($0.handle, buffer.baseAddress, buffer.count, &count) }
      }
      if code == CURLE_AGAIN {
        try await outgoing.wait(until: .writable)
      } else if code != CURLE_OK {
        throw HTTPError.cutOff(String(cString: curl_easy_strerror(code)))
      }
      rest = rest.dropFirst(count)
    }
  }
}
