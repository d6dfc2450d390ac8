import CCurl
import Glibc

/// One libcurl easy handle, with the buffers that its callbacks fill.
///
/// Unchecked because it has one user at a time: the caller, then the loop's thread, then the caller
/// again.
final class Transfer: @unchecked Sendable {
  let handle: UnsafeMutableRawPointer
  private(set) var received: [UInt8] = []
  /// The lines in which a mail server refused, cut to a length that can be shown.
  private(set) var refusingReply: String?
  private var receiveLimit = 0
  private var upload: ArraySlice<UInt8> = []
  private var lists: [UnsafeMutablePointer<curl_slist>?] = []
  private var addressGuard: (rules: AddressGuard, host: String)?
  /// Why a callback stopped the transfer, which says more than libcurl's code.
  private var refusal: HTTPError?
  private let reason = UnsafeMutablePointer<CChar>.allocate(capacity: Int(CURL_ERROR_SIZE))

  init(url: String, protocols: String, timeout: Duration, proxy: String? = nil) throws(HTTPError) {
    guard Curl.isInitialized, let handle = curl_easy_init() else {
      throw .network("libcurl did not start")
    }
    self.handle = handle
    reason.pointee = 0
    curl_set_pointer(handle, CURLOPT_ERRORBUFFER, reason)
    set(CURLOPT_URL, url)
    set(CURLOPT_PROTOCOLS_STR, protocols)
    set(CURLOPT_NOSIGNAL, 1)
    set(CURLOPT_TIMEOUT_MS, max(1, Int(timeout / .milliseconds(1))))
    // Empty values keep the proxy variables of the environment from leading round the guard.
    set(CURLOPT_PROXY, proxy ?? "")
    set(CURLOPT_NOPROXY, "")
  }

  deinit {
    curl_easy_cleanup(handle)
    for list in lists { curl_slist_free_all(list) }
    reason.deallocate()
  }

  func set(_ option: CURLoption, _ value: Int) { curl_set_long(handle, option, value) }
  func set(_ option: CURLoption, _ value: String) { curl_set_text(handle, option, value) }

  func set(_ option: CURLoption, _ lines: [String]) {
    let list = lines.reduce(nil) { curl_slist_append($0, $1) }
    lists.append(list)
    curl_set_pointer(handle, option, list)
  }

  func post(_ body: [UInt8]) {
    set(CURLOPT_POSTFIELDSIZE, body.count)
    curl_set_pointer(handle, CURLOPT_COPYPOSTFIELDS, body + [0])
  }

  func stream(_ bytes: [UInt8]) {
    upload = bytes[...]
    set(CURLOPT_UPLOAD, 1)
    curl_set_pointer(handle, CURLOPT_READDATA, context)
    curl_set_data_callback(handle, CURLOPT_READFUNCTION) { buffer, _, capacity, context in
      guard let transfer = Transfer.from(context) else { return 0 }
      let count = transfer.upload.copyBytes(
        to: UnsafeMutableRawBufferPointer(start: buffer, count: capacity)
      )
      transfer.upload.removeFirst(count)
      return count
    }
  }

  func receive(upTo limit: Int) {
    receiveLimit = limit
    curl_set_pointer(handle, CURLOPT_WRITEDATA, context)
    curl_set_data_callback(handle, CURLOPT_WRITEFUNCTION) { bytes, _, count, context in
      guard let transfer = Transfer.from(context) else { return 0 }
      guard transfer.received.count + count <= transfer.receiveLimit else {
        transfer.refusal = .tooLarge(limit: transfer.receiveLimit)
        return 0
      }
      transfer.received += UnsafeRawBufferPointer(start: bytes, count: count)
      return count
    }
  }

  /// libcurl passes each line of a mail server's replies as a header.
  func keepRefusingReply() {
    curl_set_pointer(handle, CURLOPT_HEADERDATA, context)
    curl_set_data_callback(handle, CURLOPT_HEADERFUNCTION) { bytes, _, count, context in
      let printable = UnsafeRawBufferPointer(start: bytes, count: count).filter {
        $0 >= UInt8(ascii: " ")
      }
      let line = String(decoding: printable, as: UTF8.self)
      guard let transfer = Transfer.from(context), line.hasPrefix("4") || line.hasPrefix("5") else {
        return count
      }
      transfer.refusingReply = String(
        (transfer.refusingReply.map { "\($0) \(line)" } ?? line).prefix(300)
      )
      return count
    }
  }

  /// Checks the address that is really dialled, so a name that resolves differently next time gains
  /// nothing.
  func connectOnly(where rules: AddressGuard, host: String) {
    addressGuard = (rules, host)
    curl_set_pointer(handle, CURLOPT_OPENSOCKETDATA, context)
    curl_set_socket_callback(handle) { context, _, target in
      guard let transfer = Transfer.from(context), let (rules, host) = transfer.addressGuard,
        let target
      else {
        return CURL_SOCKET_BAD
      }
      guard let address = IPAddress(target), rules.permits(address) else {
        transfer.refusal = .addressRefused(host: host)
        return CURL_SOCKET_BAD
      }
      let kind = target.pointee.socktype | Int32(SOCK_CLOEXEC.rawValue)
      return socket(target.pointee.family, kind, target.pointee.protocol)
    }
  }

  var status: Int { curl_get_long(handle, CURLINFO_RESPONSE_CODE) }

  var headers: HTTPHeaders {
    let next = { curl_easy_nextheader(self.handle, UInt32(CURLH_HEADER), -1, $0) }
    guard let first = next(nil) else { return [:] }
    return HTTPHeaders(
      sequence(first: first, next: next).map { header in
        (String(cString: header.pointee.name), String(cString: header.pointee.value))
      }
    )
  }

  var cookies: [String] {
    guard let list = curl_get_cookies(handle) else { return [] }
    defer { curl_slist_free_all(list) }
    return sequence(first: list, next: \.pointee.next).map { String(cString: $0.pointee.data) }
  }

  func error(for code: CURLcode) -> HTTPError? {
    if code == CURLE_OK { return nil }
    if code == CURLE_OPERATION_TIMEDOUT { return .timedOut }
    if let refusal { return refusal }
    let words = String(
      cString: reason.pointee == 0 ? curl_easy_strerror(code) : UnsafePointer(reason)
    )
    return Self.cutOffCodes.contains(code) ? .cutOff(words) : .network(words)
  }

  private static let cutOffCodes = [
    CURLE_GOT_NOTHING, CURLE_RECV_ERROR, CURLE_SEND_ERROR, CURLE_HTTP2, CURLE_HTTP2_STREAM,
    CURLE_SSL_CONNECT_ERROR,
  ]

  private var context: UnsafeMutableRawPointer { Unmanaged.passUnretained(self).toOpaque() }

  private static func from(_ context: UnsafeMutableRawPointer?) -> Transfer? {
    context.map { Unmanaged<Transfer>.fromOpaque($0).takeUnretainedValue() }
  }
}

extension ArraySlice<UInt8> {
  fileprivate func copyBytes(to buffer: UnsafeMutableRawBufferPointer) -> Int {
    let part = prefix(buffer.count)
    buffer.copyBytes(from: part)
    return part.count
  }
}

extension IPAddress {
  fileprivate init?(_ target: UnsafeMutablePointer<curl_sockaddr>) {
    let start = UnsafeRawPointer(target) + (MemoryLayout<curl_sockaddr>.offset(of: \.addr) ?? 0)
    switch target.pointee.family {
    case AF_INET:
      self = withUnsafeBytes(of: start.loadUnaligned(as: sockaddr_in.self).sin_addr) {
        Self(v4: $0)
      }
    case AF_INET6:
      self = withUnsafeBytes(of: start.loadUnaligned(as: sockaddr_in6.self).sin6_addr) {
        Self(v6: $0)
      }
    default: return nil
    }
  }
}
