import Money

public struct NewSubscription: Payload {
  public var name: String
  public var cost: Money
  public var period: SubscriptionPeriod
  public var startDate: Day
  /// `personal`, `family`, `student`, or any text.
  public var plan: String?
  /// Defaults to the well-known service's category, or Other.
  public var categoryId: SubscriptionCategory.ID?
  public var priceChanges: [SubscriptionPriceChange]?
  public var pauses: [SubscriptionPause]?
  /// The day of the first charge.
  public var trialEnd: Day?
  /// Nothing is charged on or after this day.
  public var endDate: Day?
  public var notice: SubscriptionPeriod?
  public var payment: SubscriptionPayment?
  /// Exactly four digits.
  public var cardDigits: String?
  public var notes: String?
  public var url: String?
  public var paymentLink: String?
  /// 3 unless given; null for no reminders.
  public var reminderDays: Nullable<Int>?
  public var ownerShares: Int?
  public var members: [SubscriptionShare]?
  /// Charges since this day that are in nobody's ledger become the members' debts.
  public var chargeMembersFrom: Day?
  /// For one that is paid by hand: charges up to this day are paid. Yesterday unless given.
  public var paidThrough: Day?

  public init(
    name: String,
    cost: Money,
    period: SubscriptionPeriod,
    startDate: Day,
    plan: String? = nil,
    categoryId: SubscriptionCategory.ID? = nil,
    priceChanges: [SubscriptionPriceChange]? = nil,
    pauses: [SubscriptionPause]? = nil,
    trialEnd: Day? = nil,
    endDate: Day? = nil,
    notice: SubscriptionPeriod? = nil,
    payment: SubscriptionPayment? = nil,
    cardDigits: String? = nil,
    notes: String? = nil,
    url: String? = nil,
    paymentLink: String? = nil,
    reminderDays: Nullable<Int>? = nil,
    ownerShares: Int? = nil,
    members: [SubscriptionShare]? = nil
  ) {
    self.name = name
    self.cost = cost
    self.period = period
    self.startDate = startDate
    self.plan = plan
    self.categoryId = categoryId
    self.priceChanges = priceChanges
    self.pauses = pauses
    self.trialEnd = trialEnd
    self.endDate = endDate
    self.notice = notice
    self.payment = payment
    self.cardDigits = cardDigits
    self.notes = notes
    self.url = url
    self.paymentLink = paymentLink
    self.reminderDays = reminderDays
    self.ownerShares = ownerShares
    self.members = members
  }
}

public struct SubscriptionUpdate: Payload {
  public var name: String?
  /// Adds a price change, unless nothing has been charged yet.
  public var cost: Money?
  /// When `cost` and `period` take effect. Without it the cost changes today, and the period is
  /// corrected.
  public var costFrom: Day?
  public var period: SubscriptionPeriod?
  public var startDate: Day?
  public var plan: Nullable<String>?
  public var categoryId: SubscriptionCategory.ID?
  public var initialCost: Money?
  public var priceChanges: [SubscriptionPriceChange]?
  public var pauses: [SubscriptionPause]?
  public var trialEnd: Nullable<Day>?
  public var endDate: Nullable<Day>?
  public var notice: Nullable<SubscriptionPeriod>?
  public var payment: SubscriptionPayment?
  public var cardDigits: Nullable<String>?
  public var notes: Nullable<String>?
  public var url: Nullable<String>?
  public var paymentLink: Nullable<String>?
  public var reminderDays: Nullable<Int>?
  public var ownerShares: Int?
  /// Replaces the members.
  public var members: [SubscriptionShare]?
  /// Charges since this day that are in nobody's ledger become the members' debts.
  public var chargeMembersFrom: Day?
  /// Marks the charges up to this day as paid, and later ones as open.
  public var paidThrough: Day?
  /// One of the owner's tracked products, whose price is the provider's.
  public var watchedProductId: Nullable<Product.ID>?

  public init(
    name: String? = nil,
    cost: Money? = nil,
    costFrom: Day? = nil,
    period: SubscriptionPeriod? = nil,
    startDate: Day? = nil,
    plan: Nullable<String>? = nil,
    categoryId: SubscriptionCategory.ID? = nil,
    initialCost: Money? = nil,
    priceChanges: [SubscriptionPriceChange]? = nil,
    pauses: [SubscriptionPause]? = nil,
    trialEnd: Nullable<Day>? = nil,
    endDate: Nullable<Day>? = nil,
    notice: Nullable<SubscriptionPeriod>? = nil,
    payment: SubscriptionPayment? = nil,
    cardDigits: Nullable<String>? = nil,
    notes: Nullable<String>? = nil,
    url: Nullable<String>? = nil,
    paymentLink: Nullable<String>? = nil,
    reminderDays: Nullable<Int>? = nil,
    ownerShares: Int? = nil,
    members: [SubscriptionShare]? = nil
  ) {
    self.name = name
    self.cost = cost
    self.costFrom = costFrom
    self.period = period
    self.startDate = startDate
    self.plan = plan
    self.categoryId = categoryId
    self.initialCost = initialCost
    self.priceChanges = priceChanges
    self.pauses = pauses
    self.trialEnd = trialEnd
    self.endDate = endDate
    self.notice = notice
    self.payment = payment
    self.cardDigits = cardDigits
    self.notes = notes
    self.url = url
    self.paymentLink = paymentLink
    self.reminderDays = reminderDays
    self.ownerShares = ownerShares
    self.members = members
  }
}
