import API
import Accounts
import Money
import Notifications
import Service

extension NotificationKind {
  static let priceDrop = kind("price-drop", "Price drops", "Cali di prezzo")
  static let priceRise = kind("price-rise", "Price rises", "Aumenti di prezzo")
  static let allTimeLow = kind("all-time-low", "All-time lows", "Minimi storici")
  static let backInStock = kind("back-in-stock", "Back in stock", "Di nuovo disponibile")
  static let cheaperAfterPurchase = kind(
    "cheaper-after-purchase", "Cheaper after buying", "Più conveniente dopo l'acquisto")
  static let unreadable = kind(
    "product-unreadable", "Products that cannot be read", "Prodotti che non si riescono a leggere")
  static let comment = kind("product-comment", "Comments", "Commenti")
  static let correction = kind("price-correction", "Reported prices", "Prezzi segnalati")

  private static func kind(_ name: String, _ english: String, _ italian: String) -> NotificationKind {
    NotificationKind(name, title: LocalizedText(en: english, it: italian), feature: .prices)
  }
}

/// Why a notification about a price was sent.
enum AlertReason: String, Codable, Sendable {
  case rule, restock, low, rise, purchase, comparison

  var kind: NotificationKind {
    switch self {
    case .rule, .comparison: .priceDrop
    case .restock: .backInStock
    case .low: .allTimeLow
    case .rise: .priceRise
    case .purchase: .cheaperAfterPurchase
    }
  }
}

struct AlertText {
  let title: LocalizedText
  let body: LocalizedText

  init(title: LocalizedText, body: LocalizedText) {
    self.title = title
    self.body = body
  }

  init(_ reason: AlertReason, product: String, move: Move, history: History) {
    let (english, italian) =
      switch reason {
      case .restock: ("Back in stock", "Di nuovo disponibile")
      case .low: ("All-time low", "Minimo storico")
      case .rise: ("Price rise", "Prezzo in aumento")
      case .rule where move.change?.direction != .down: ("Target reached", "Obiettivo raggiunto")
      case .rule, .purchase, .comparison: ("Price drop", "Prezzo in calo")
      }
    title = LocalizedText(en: "\(english): \(Self.short(product))", it: "\(italian): \(Self.short(product))")
    body = LocalizedText { language in
      let restock =
        move.isRestock && reason != .restock ? (language == .it ? "Di nuovo disponibile. " : "Back in stock. ") : ""
      return restock + Self.sentence(move.price, after: move.change, in: language) + " "
        + Verdict(history, language: language).text
    }
  }

  static func sentence(_ price: Money, after change: PriceChange?, in language: Language) -> String {
    let now = (language == .it ? "Ora " : "Now ") + price.text(in: language)
    guard let change, change.direction != .unchanged else { return now + "." }
    let percent = Int(abs(change.percent).rounded())
    let size = percent == 0 ? "" : " (\(change.direction == .down ? "−" : "+")\(percent)%)"
    return "\(now), \(language == .it ? "prima" : "was") \(change.from.text(in: language))\(size)."
  }

  static func short(_ title: String) -> String {
    title.count > 80 ? title.prefix(79) + "…" : title
  }
}

extension LocalizedText {
  init(_ text: (Language) -> String) {
    self.init(en: text(.en), it: text(.it))
  }
}

extension Identifier where Owner == Product {
  /// The product's screen in the web app.
  var appPath: String { "/products/\(self)" }
}
