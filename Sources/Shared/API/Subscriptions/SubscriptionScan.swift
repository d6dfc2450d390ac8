import Money

/// What a statement or some receipts hold. Nothing of it is stored.
public struct SubscriptionScan: Payload {
  public enum Assumption: String, OpenEnum {
    /// The file does not say which currency it is in.
    case homeCurrency = "home-currency"
    /// As on a credit card's statement.
    case positivePayments = "positive-payments"
    /// The file names no year, so its latest date is taken to be within the last one.
    case recentDates = "recent-dates"
    case unknown
  }

  public var paymentCount: Int
  public var paymentTotals: [Money]
  public var firstPayment: Day?
  public var lastPayment: Day?
  public var assumptions: [Assumption]
  public var proposals: [SubscriptionProposal]
  public var skippedCount: Int
  /// The first hundred rows that could not be read.
  public var skipped: [ImportRow]

  public init(
    paymentCount: Int,
    paymentTotals: [Money],
    firstPayment: Day? = nil,
    lastPayment: Day? = nil,
    assumptions: [Assumption],
    proposals: [SubscriptionProposal],
    skippedCount: Int,
    skipped: [ImportRow]
  ) {
    self.paymentCount = paymentCount
    self.paymentTotals = paymentTotals
    self.firstPayment = firstPayment
    self.lastPayment = lastPayment
    self.assumptions = assumptions
    self.proposals = proposals
    self.skippedCount = skippedCount
    self.skipped = skipped
  }
}

public struct SubscriptionProposal: Payload {
  /// To confirm it, send this to `POST /subscriptions`.
  public var subscription: NewSubscription
  /// False when there are too few charges to be sure of the period.
  public var isCertain: Bool
  /// The user already has a subscription of this name.
  public var isKnown: Bool
  public var charges: [ScannedCharge]

  public init(
    subscription: NewSubscription,
    isCertain: Bool,
    isKnown: Bool,
    charges: [ScannedCharge]
  ) {
    self.subscription = subscription
    self.isCertain = isCertain
    self.isKnown = isKnown
    self.charges = charges
  }
}

public struct ScannedCharge: Payload, Hashable {
  public var date: Day
  public var cost: Money
  public var text: String

  public init(date: Day, cost: Money, text: String) {
    self.date = date
    self.cost = cost
    self.text = text
  }
}

public enum SubscriptionScanRoutes {
  public static let scan = Route<Empty, Upload<ImportOptions>, SubscriptionScan>(
    "scanForSubscriptions",
    .post,
    "/subscriptions/scan",
    access: .user,
    bodyLimit: 20 << 20,
    deadline: 120,
    summary:
      """
      Propose the recurring charges in a bank statement (CSV, XLSX, OFX, CAMT.053), in e-mails, \
      or in a ZIP of these
      """
  )
  public static let preview = Route<Empty, Upload<ImportOptions>, FilePreview>(
    "previewStatement",
    .post,
    "/subscriptions/scan/preview",
    access: .user,
    bodyLimit: 20 << 20,
    deadline: 120,
    summary: "How a bank's table would be read, and what is in doubt"
  )

  static let group = RouteGroup("Finding subscriptions", feature: .subscriptions, [scan, preview])
}
