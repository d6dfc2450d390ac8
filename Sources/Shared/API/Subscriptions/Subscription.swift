import Money

public struct Subscription: Payload, Identifiable {
  public typealias ID = Identifier<Subscription>

  public enum Status: String, OpenEnum {
    case upcoming, trial, active, paused, ended, unknown
  }

  public var id: ID
  public var name: String
  public var plan: String?
  public var category: SubscriptionCategory
  public var status: Status
  /// Today's cost and period, or the first ones if it has not started.
  public var cost: Money
  public var period: SubscriptionPeriod
  /// The caller's part of `cost`.
  public var share: Money
  public var startDate: Day
  /// The cost before any price change.
  public var initialCost: Money
  public var priceChanges: [SubscriptionPriceChange]
  public var pauses: [SubscriptionPause]
  public var trialEnd: Day?
  public var endDate: Day?
  public var notice: SubscriptionPeriod?
  public var nextRenewal: SubscriptionRenewal?
  /// The next last day to give notice.
  public var cancelBy: Day?
  /// All charges up to today, in each currency that was paid.
  public var lifetimeCost: [Money]
  public var payment: SubscriptionPayment
  /// Shown to the owner alone.
  public var cardDigits: String?
  public var notes: String?
  public var url: String?
  public var paymentLink: String?
  /// The caller's own choice.
  public var reminderDays: Int?
  public var isOwner: Bool
  public var owner: SubscriptionMember
  public var members: [SubscriptionMember]
  /// What it costs from the next charge on. The overview adds these up.
  public var figures: SubscriptionFigures?
  /// The end date that cancelling today would give; nil once it has one.
  public var earliestEnd: Day?
  /// For the owner of one that is paid by hand: the first charge that is not marked as paid.
  public var nextPayment: SubscriptionRenewal?
  public var logo: String?
  /// The provider's price, if it is watched. Lists leave it out.
  public var watch: ListingBrief?

  public init(
    id: ID,
    name: String,
    plan: String? = nil,
    category: SubscriptionCategory,
    status: Status,
    cost: Money,
    period: SubscriptionPeriod,
    share: Money,
    startDate: Day,
    initialCost: Money,
    priceChanges: [SubscriptionPriceChange],
    pauses: [SubscriptionPause],
    trialEnd: Day? = nil,
    endDate: Day? = nil,
    notice: SubscriptionPeriod? = nil,
    nextRenewal: SubscriptionRenewal? = nil,
    cancelBy: Day? = nil,
    lifetimeCost: [Money],
    payment: SubscriptionPayment,
    cardDigits: String? = nil,
    notes: String? = nil,
    url: String? = nil,
    paymentLink: String? = nil,
    reminderDays: Int? = nil,
    isOwner: Bool,
    owner: SubscriptionMember,
    members: [SubscriptionMember]
  ) {
    self.id = id
    self.name = name
    self.plan = plan
    self.category = category
    self.status = status
    self.cost = cost
    self.period = period
    self.share = share
    self.startDate = startDate
    self.initialCost = initialCost
    self.priceChanges = priceChanges
    self.pauses = pauses
    self.trialEnd = trialEnd
    self.endDate = endDate
    self.notice = notice
    self.nextRenewal = nextRenewal
    self.cancelBy = cancelBy
    self.lifetimeCost = lifetimeCost
    self.payment = payment
    self.cardDigits = cardDigits
    self.notes = notes
    self.url = url
    self.paymentLink = paymentLink
    self.reminderDays = reminderDays
    self.isOwner = isOwner
    self.owner = owner
    self.members = members
  }
}

public struct SubscriptionFigures: Payload {
  /// Of the next charge, or today's when none is to come.
  public var cost: Money
  public var period: SubscriptionPeriod
  /// The caller's part of `cost`.
  public var share: Money
  /// `cost` and `share` for a month.
  public var monthly: SubscriptionSpend
  /// For the year from the next charge, with the price changes that are scheduled in it.
  public var yearly: SubscriptionSpend

  public init(
    cost: Money,
    period: SubscriptionPeriod,
    share: Money,
    monthly: SubscriptionSpend,
    yearly: SubscriptionSpend
  ) {
    self.cost = cost
    self.period = period
    self.share = share
    self.monthly = monthly
    self.yearly = yearly
  }
}

public struct SubscriptionMember: Payload {
  public var person: Friend
  public var shares: Int
  public var share: Money
  /// Their part of `figures.cost`.
  public var nextShare: Money?

  public init(person: Friend, shares: Int, share: Money) {
    self.person = person
    self.shares = shares
    self.share = share
  }
}

public struct SubscriptionRenewal: Payload, Equatable {
  public var date: Day
  public var cost: Money
  /// The caller's part, as the cost is split today.
  public var share: Money

  public init(date: Day, cost: Money, share: Money) {
    self.date = date
    self.cost = cost
    self.share = share
  }
}
