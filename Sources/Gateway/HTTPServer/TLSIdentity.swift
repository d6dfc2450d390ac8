import CMicrohttpd
import Synchronization

/// The certificate chain and key that this process presents. GnuTLS asks for them without saying
/// for which server, so there is one identity for all.
// Unchecked: nothing is written after `init`, and GnuTLS only reads it.
public final class TLSIdentity: @unchecked Sendable {
  public struct Unusable: Error, CustomStringConvertible {
    public let description: String
  }

  private static let longestChain = 16
  /// The last is current. Earlier ones stay, because a handshake may still be using them.
  private static let installed = Mutex<[TLSIdentity]>([])

  private let chain = UnsafeMutablePointer<gnutls_pcert_st>.allocate(capacity: longestChain)
  private var chainLength: UInt32 = 0
  private var key: gnutls_privkey_t?

  /// Both files are PEM. The certificate file holds the whole chain, the server's own certificate
  /// first.
  public init(certificateFile: String, keyFile: String) throws(Unusable) {
    func check(_ status: Int32) throws(Unusable) {
      guard status < 0 else { return }
      let reason = String(cString: gnutls_strerror(status))
      throw Unusable(
        description:
          "The certificate \(certificateFile) and key \(keyFile) cannot be used: \(reason)"
      )
    }
    // Loading them as a pair is what shows that the key belongs to the certificate.
    var pair: gnutls_certificate_credentials_t?
    try check(gnutls_certificate_allocate_credentials(&pair))
    defer { gnutls_certificate_free_credentials(pair) }
    try check(
      gnutls_certificate_set_x509_key_file(pair, certificateFile, keyFile, GNUTLS_X509_FMT_PEM)
    )

    var length = UInt32(Self.longestChain)
    try check(
      gnutls_pcert_list_import_x509_file(
        chain,
        &length,
        certificateFile,
        GNUTLS_X509_FMT_PEM,
        nil,
        nil,
        0
      )
    )
    chainLength = length
    var keyText = gnutls_datum_t()
    try check(gnutls_load_file(keyFile, &keyText))
    defer { magpie_tls_free(keyText.data) }
    try check(gnutls_privkey_init(&key))
    try check(gnutls_privkey_import_x509_raw(key, &keyText, GNUTLS_X509_FMT_PEM, nil, 0))
  }

  deinit {
    for index in 0..<Int(chainLength) { gnutls_pcert_deinit(chain + index) }
    chain.deallocate()
    gnutls_privkey_deinit(key)
  }

  /// New connections get this identity; open ones carry on.
  public func install() {
    Self.installed.withLock { $0.append(self) }
  }

  static var daemonOptions: [any CVarArg] {
    let present: magpie_certificate_callback = { _, _, _, _, _, chain, length, key in
      guard let identity = TLSIdentity.installed.withLock({ $0.last }) else { return -1 }
      chain?.pointee = identity.chain
      length?.pointee = identity.chainLength
      key?.pointee = identity.key
      return 0
    }
    let priorities: StaticString = "NORMAL:-VERS-TLS1.0:-VERS-TLS1.1"
    return [
      MHD_OPTION.HTTPS_CERT_CALLBACK.rawValue, unsafeBitCast(present, to: OpaquePointer.self),
      MHD_OPTION.HTTPS_PRIORITIES.rawValue, priorities.utf8Start,
    ]
  }
}
