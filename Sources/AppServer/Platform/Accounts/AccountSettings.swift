import API
import Crypto
import Settings

struct AccountSettings: Sendable {
  static let help = [registration.help, visitors.help, addQuota.help, termsURL.help]

  private static let registration = Setting<RegistrationMode?>(
    "MAGPIE_REGISTRATION",
    "who may create an account",
    default: nil,
    shownAs: "open on loopback, otherwise invitation",
    expects: "open, invitation or closed"
  ) { RegistrationMode(word: $0).map(Optional.some) }
  private static let visitors = Setting<VisitorAccess?>(
    "MAGPIE_VISITORS",
    "what people without an account may do",
    default: nil,
    shownAs: "add on loopback, otherwise browse",
    expects: "add, browse or off"
  ) { VisitorAccess(word: $0).map(Optional.some) }
  private static let addQuota = Setting.count(
    "MAGPIE_ADD_QUOTA",
    "how many things a user, or a visitor's address, may add in a day",
    default: 1000,
    in: 1...1_000_000
  )
  private static let termsURL = Setting.text(
    "MAGPIE_TERMS_URL",
    "the page with the terms that users accept"
  )

  let registration: RegistrationMode
  let visitors: VisitorAccess
  let addQuota: Int
  let termsURL: String?
  let isExposed: Bool
  let hasher = PasswordHasher()

  init(_ environment: Environment, isExposed: Bool) throws {
    registration = try environment.value(of: Self.registration) ?? (isExposed ? .invitation : .open)
    visitors = try environment.value(of: Self.visitors) ?? (isExposed ? .browse : .add)
    addQuota = try environment.value(of: Self.addQuota)
    termsURL = try environment.value(of: Self.termsURL)
    self.isExposed = isExposed
  }
}

extension OpenEnum {
  fileprivate init?(word: String) {
    guard let known = Self.knownCases.first(where: { $0.rawValue == word.lowercased() }) else {
      return nil
    }
    self = known
  }
}
