import Markup
import ScraperContract

/// A page that stands in place of the one asked for: a block, an error or a "not found".
struct BlockPage {
  let status: ReadingStatus
  let cause: FailureCause?
  let message: String

  private init(_ status: ReadingStatus, _ cause: FailureCause?, _ message: String) {
    self.status = status
    self.cause = cause
    self.message = message
  }

  /// Amazon answers 200 for its captcha page, so the status alone proves nothing.
  init?(_ page: PageSource, parts: PageParts, isAmazon: Bool) {
    // Real pages load the same guards' scripts, but have much more to say.
    let isBare = parts.document.text.count < 2500 && !Self.offersSomething(parts)
    let found =
      Self.block(on: parts, status: page.status, isBare: isBare, isAmazon: isAmazon)
      ?? Self.failure(on: parts, status: page.status, isBare: isBare)
    guard let found else { return nil }
    self = found
  }

  private static func block(
    on parts: PageParts,
    status: Int,
    isBare: Bool,
    isAmazon: Bool
  ) -> BlockPage? {
    var marked: FailureCause?
    if isBare || status >= 400 {
      let source = parts.document.source.prefix(1 << 19)
      marked = markers.first { source.holds($0.text) }?.cause
    }
    if let marked, marked != .refused { return blocked(marked) }
    if status == 404 || status == 410 { return .notFound }
    if isBare, saysNotFound(parts) { return .notFound }
    if status == 429 { return blocked(.rateLimited) }
    if marked != nil || refusingStatuses.contains(status) { return blocked(.refused) }

    let title = parts.title?.text.trimmed ?? []
    let isUnavailable = status == 503 || (isBare && title.begins("503"))
    if isAmazon, isUnavailable { return blocked(.refused) }
    guard isBare else { return nil }
    let said = wording.meaning(of: title + [.space] + parts.document.text.prefix(600))
    if said.contains(.captcha) { return blocked(.captcha) }
    if said.contains(.challenge) { return blocked(.challenge) }
    return said.contains(.refused) ? blocked(.refused) : nil
  }

  private static func failure(on parts: PageParts, status: Int, isBare: Bool) -> BlockPage? {
    guard (200..<300).contains(status) else {
      return BlockPage(.error, .httpStatus, "The shop answered with HTTP status \(status).")
    }
    if isBare, let title = parts.title?.text.trimmed, errorTitles.contains(where: title.begins) {
      let message = "The shop sent an error page: \(title.prefix(100).plain)."
      return BlockPage(.error, .httpStatus, message)
    }
    let source = parts.document.source
    let binaryBytes = source.prefix(2000).count { $0 < UInt8(ascii: "\t") }
    if parts.title == nil, binaryBytes > 8 {
      return BlockPage(.notProduct, nil, "The address leads to a file, not to a web page.")
    }
    guard source.allSatisfy(\.isBlank) else { return nil }
    return BlockPage(.error, .emptyPage, "The page is empty.")
  }

  private static func blocked(_ cause: FailureCause) -> BlockPage {
    BlockPage(.blocked, cause, messages[cause, default: ""])
  }

  /// The last three are no standard ones, but guards against bots answer with them.
  private static let refusingStatuses = [401, 403, 451, 418, 430, 999]
  private static let errorTitles: [StaticString] = [
    "500 ", "502 ", "503 ", "504 ", "Service Unavailable",
  ]

  static let notFound = BlockPage(.notFound, nil, "The shop says that this page does not exist.")

  static let errorPage = BlockPage(.error, .httpStatus, "The shop sent an error page.")

  static func saysNotFound(_ parts: PageParts) -> Bool {
    let isUntitled =
      (parts.title?.text.trimmed ?? []).isEmpty && parts.mainHeading == nil
    let opening =
      isUntitled ? Phrase.vocabulary.meaning(of: parts.document.text.prefix(600)) : parts.headline
    return opening.contains(.notFound) || parts.document.source.prefix(1 << 15).holds("ref=cs_404")
  }

  func reading(url: String) -> Reading {
    var reading = Reading(url: url, status: status, message: message, cause: cause)
    reading.pageKind = status == .notProduct ? .other : .error
    return reading
  }

  private static func offersSomething(_ parts: PageParts) -> Bool {
    if AmountScanner(parts.document.text[...]).contains(where: \.isMarked) { return true }
    if parts.document.root.first(id: "productTitle") != nil { return true }
    let linkedData = parts.scripts.filter(\.isLinkedData)
    if linkedData.contains(where: { $0.body.holds("offers") }) { return true }
    let properties = parts.metas.compactMap { meta in meta["property"] ?? meta["itemprop"] }
    return properties.contains { $0.mentions("price") }
  }

  private static let messages: [FailureCause: String] = [
    .captcha: "The shop asks for a captcha.",
    .challenge: "The shop tests whether the visitor is a browser.",
    .refused: "The shop refuses automated visits.",
    .rateLimited: "The shop asks for fewer requests.",
  ]

  /// Amazon, DataDome, PerimeterX, Yandex, Cloudflare, AWS, Akamai, Imperva and Kasada.
  private static let markers: [(text: StaticString, cause: FailureCause)] = [
    ("/errors/validateCaptcha", .captcha), ("/errors_page/validateCaptcha", .captcha),
    ("captcha-delivery.com/i.js", .challenge), ("captcha-delivery.com", .captcha),
    ("px-captcha", .captcha), ("/checkcaptcha", .captcha), ("_cf_chl_opt", .challenge),
    ("cf-browser-verification", .challenge),
    ("captcha.awswaf.com", .captcha), ("awsWafCookieDomainList", .challenge),
    ("AwsWafIntegration", .challenge),
    ("bm-verify", .challenge),
    ("sec-if-cpt-container", .challenge), ("/_sec/cp_challenge", .challenge),
    ("window.KPSDK", .challenge),
    ("Incapsula incident", .refused), ("_Incapsula_Resource?SWUDNSAI", .refused),
    ("you have been blocked", .refused),
    ("edgesuite&#46;net", .refused), ("errors.edgesuite.net", .refused),
    ("api-services-support@amazon", .refused),
    ("ref=cs_503", .refused), ("id=\"ap_email", .refused),
  ]

  private struct Wording: OptionSet {
    let rawValue: UInt8
    static let captcha = Wording(rawValue: 1)
    static let challenge = Wording(rawValue: 2)
    static let refused = Wording(rawValue: 4)
  }

  private static let wording = Vocabulary<Wording>([
    (
      .captcha,
      """
      captcha, robot check, not a robot, are you a robot, are you a human, are you human, \
      you are human, you are a human, robot or human, не робот, press hold, press and hold
      """
    ),
    (
      .challenge,
      """
      just a moment, checking your browser, attention required, pardon our interruption, \
      ddos guard, security checkpoint, verifying your browser, enable javascript and cookies
      """
    ),
    (
      .refused,
      """
      access denied, 403 forbidden, request blocked, request rejected, unusual traffic, \
      too many requests, zugriff verweigert, accès refusé
      """
    ),
  ])
}
