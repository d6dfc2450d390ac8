import CCurl

/// An http or https URL as libcurl reads it, so that the guard and the connection agree on the
/// host.
struct WebAddress {
  let text: String
  let host: String
  let origin: String

  init?(_ reference: String, relativeTo base: WebAddress? = nil) {
    guard !reference.utf8.contains(where: { $0 < UInt8(ascii: " ") }), let handle = curl_url()
    else { return nil }
    defer { curl_url_cleanup(handle) }
    func part(_ part: CURLUPart, flags: Int32 = 0) -> String? {
      var text: UnsafeMutablePointer<CChar>?
      defer { curl_free(text) }
      curl_url_get(handle, part, &text, UInt32(flags))
      return text.map { String(cString: $0) }
    }
    if let base { curl_url_set(handle, CURLUPART_URL, base.text, 0) }
    let spaceless = reference.replacing(" ", with: "%20")
    guard curl_url_set(handle, CURLUPART_URL, spaceless, 0) == CURLUE_OK,
      let scheme = part(CURLUPART_SCHEME),
      scheme == "http" || scheme == "https", let text = part(CURLUPART_URL),
      // Full-width digits turn into a plain IP address here, as they would at the proxy.
      let host = part(CURLUPART_HOST, flags: CURLU_PUNYCODE) ?? part(CURLUPART_HOST)
    else { return nil }
    self.text = text
    self.host = host
    origin =
      "\(scheme)://\(host.lowercased()):\(part(CURLUPART_PORT, flags: CURLU_DEFAULT_PORT) ?? "")"
  }
}

/// libcurl's small conveniences.
enum Curl {
  static let isInitialized = curl_global_init(Int(CURL_GLOBAL_SSL)) == CURLE_OK

  static func percentEncoded(_ text: String) -> String {
    guard let encoded = curl_easy_escape(nil, text, 0) else { return "" }
    defer { curl_free(encoded) }
    return String(cString: encoded)
  }
}
