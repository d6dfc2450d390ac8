import Markup
import Money
import ShopLink

/// Settles what `$`, `kr` or `¥` means on one page.
struct CurrencyContext {
  /// What the page and its address suggest, the most telling first.
  private var hints: [Currency]
  private let takesLikeliest: Bool
  /// For a number without any mark.
  let local: Currency?
  private let isEnglish: Bool

  init(marketplace: Marketplace) {
    hints = [Currency(marketplace.currency)].compactMap { $0 }
    takesLikeliest = true
    local = hints.first
    isEnglish = marketplace.language.hasPrefix("en")
  }

  init(declared: [Currency], address: URLParts, language: String?) {
    let labels = address.host.split(separator: ".").map(String.init)
    let locale = Self.subtags(of: language ?? "")
    let folder = Self.subtags(of: String(address.segments.first ?? ""))
    let regions = Self.regions(host: labels, folder: folder, locale: locale)
    hints = declared + regions.compactMap { Self.currenciesOfRegions[$0] }
    // A Spanish `$` can be any of six currencies; an English one with nothing else to go by is the
    // US dollar.
    takesLikeliest = locale.first != "es"
    isEnglish = locale.first == "en"
    // Themes leave `en-US` on shops all over the world.
    local = declared.first ?? hints.first { $0.code != "USD" || labels.last == "us" }
  }

  /// `en-GB` and `en_gb` are `en` and `gb`.
  private static func subtags(of tag: String) -> [String] {
    tag.lowercased().split { $0 == "-" || $0 == "_" }.map(String.init)
  }

  /// What may name the shop's country, the most telling first.
  private static func regions(host: [String], folder: [String], locale: [String]) -> [String] {
    var regions: [String] = []
    // Bare `.co` is sold worldwide.
    if let ending = host.last, ending != "co" || locale.first == "es" { regions.append(ending) }
    if folder.count == 2, folder[0].count == 2 { regions.append(folder[1]) }
    if folder.count == 1, !alsoLanguages.contains(folder[0]) { regions.append(folder[0]) }
    if host.count > 2, !alsoLanguages.contains(host[0]) { regions.append(host[0]) }
    if locale.count > 1, let region = locale.last { regions.append(region) }
    if let language = locale.first, let region = regionsOfLanguages[language] {
      regions.append(region)
    }
    return regions
  }

  /// The amount of `1.299`, whose point parts thousands unless the currency or the country writes
  /// decimals so.
  func amount(of mention: NumberInText, in text: [UInt8], currency: Currency?) -> Amount {
    let isBritish =
      isEnglish && currency?.code == "GBP" && text[...][at: mention.digits.upperBound - 4].is(".")
    return isBritish ? mention.withThreeDecimals ?? mention.amount : mention.amount(in: currency)
  }

  func currency(of mark: CurrencyMark?) -> Currency? {
    guard let currencies = mark?.currencies, let likeliest = currencies.first else { return nil }
    if currencies.count == 1 { return likeliest }
    if let hinted = hints.first(where: currencies.contains) { return hinted }
    return takesLikeliest && ["USD", "GBP", "RUB", "RON", "INR"].contains(likeliest.code)
      ? likeliest : nil
  }

  /// Whether a mark such as `R` is money here.
  func expects(_ mark: CurrencyMark) -> Bool {
    !mark.isWeak || hints.contains(where: mark.currencies.contains)
  }

  private static let alsoLanguages: Set = [
    "ar", "be", "ca", "de", "es", "fr", "it", "pt", "ru", "se", "uk", "my", "sg", "id",
  ]

  private static let regionsOfLanguages = [
    "sv": "se", "da": "dk", "no": "no", "nb": "no", "nn": "no", "is": "is", "ja": "jp", "zh": "cn",
    "ru": "ru",
    "ro": "ro",
    "hu": "hu", "ko": "kr", "ms": "my", "sr": "rs", "tr": "tr", "fa": "ir", "pl": "pl", "cs": "cz",
    "it": "it",
    "nl": "nl", "fi": "fi", "el": "gr", "sk": "sk", "uk": "ua", "vi": "vn", "th": "th", "he": "il",
  ]

  private static let currenciesOfRegions: [String: Currency] = """
    usUSD caCAD auAUD nzNZD mxMXN sgSGD hkHKD twTWD arARS clCLP uyUYU doDOP ukGBP gbGBP egEGP \
    jpJPY cnCNY inINR pkPKR lkLKR npNPR seSEK noNOK dkDKK isISK roRON mdMDL ruRUB byBYN huHUF \
    myMYR bdBDT hrHRK rsRSD baBAM zaZAR saSAR qaQAR omOMR irIRR aeAED maMAD kwKWD bhBHD joJOD \
    tnTND trTRY phPHP pePEN geGEL amAMD keKES krKRW coCOP ngNGN gtGTQ boBOB dzDZD iqIQD lyLYD \
    tmTMT alALL etETB mkMKD uzUZS azAZN crCRC tzTZS deEUR atEUR frEUR itEUR esEUR ptEUR nlEUR \
    beEUR luEUR ieEUR fiEUR grEUR skEUR siEUR eeEUR lvEUR ltEUR chCHF plPLN czCZK brBRL uaUAH \
    kzKZT ilILS thTHB vnVND idIDR
    """.split(separator: " ").reduce(into: [:]) {
      $0[String($1.prefix(2))] = Currency(String($1.dropFirst(2)))
    }
}
