import API
import Accounts
import Database
import Ledger
import Money
import Notifications
import Runtime
import Service

/// Every change of a subscription. Past renewals go into the ledger first, so a change touches only
/// what is to come.
struct SubscriptionEditor: Sendable {
  private static let mostPerUser = 500

  let context: Context
  let outbox: Outbox
  let billing: Billing
  let logos: Logos

  @discardableResult
  func create(
    _ new: NewSubscription,
    for user: User.ID,
    in tx: Transaction
  ) async throws -> SubscriptionRecord {
    try await tx.lock("subscriptions of \(user)")
    let count: Int = try await tx.one("SELECT count(*) FROM subscription WHERE owner_id = \(user)")
    guard count < Self.mostPerUser else {
      throw Problem(409, "too-many", .tooManySubscriptions(limit: Self.mostPerUser))
    }
    let owner = try await tx.user(user)
    let yesterday = Day(context.clock.now, in: owner.zone).advanced(by: -1)
    let record = SubscriptionRecord(
      ownerID: user,
      name: new.name,
      categoryID: try await Categories.id(
        of: KnownService.named(in: new.name)?.category ?? .other,
        in: tx
      ),
      schedule: try BillingSchedule(
        cost: new.cost,
        period: new.period,
        startDate: new.startDate,
        priceChanges: new.priceChanges ?? [],
        pauses: new.pauses ?? [],
        trialEnd: new.trialEnd,
        endDate: new.endDate,
        notice: new.notice
      ).checked(),
      billedThrough: yesterday,
      paidThrough: yesterday,
      timeZone: owner.timeZone,
      participants: [.init(userId: user)]
    )
    var details = SubscriptionUpdate(
      plan: Nullable(new.plan),
      categoryId: new.categoryId,
      payment: new.payment,
      cardDigits: Nullable(new.cardDigits),
      notes: Nullable(new.notes),
      url: Nullable(new.url),
      paymentLink: Nullable(new.paymentLink),
      reminderDays: new.reminderDays,
      ownerShares: new.ownerShares,
      members: new.members
    )
    details.chargeMembersFrom = new.chargeMembersFrom
    details.paidThrough = new.paidThrough
    return try await save(record, with: details, in: tx)
  }

  func update(
    _ id: Subscription.ID,
    with update: SubscriptionUpdate,
    by user: User.ID,
    in tx: Transaction
  ) async throws -> SubscriptionRecord {
    try await save(owned(id, by: user, in: tx), with: update, in: tx)
  }

  func delete(_ id: Subscription.ID, by user: User.ID, in tx: Transaction) async throws {
    let record = try await owned(id, by: user, in: tx)
    try await tx.execute("DELETE FROM subscription WHERE id = \(id)")
    try await outbox.add(record.members.map { .noLongerShared(record, with: $0) }, in: tx)
  }

  func leave(_ id: Subscription.ID, as user: User.ID, in tx: Transaction) async throws {
    let record = try await billed(id, for: user, in: tx)
    guard record.ownerID != user else {
      throw Problem(409, "is-owner", .ownerCannotLeave)
    }
    try await remove(user, from: record, in: tx)
  }

  /// Takes `member` out of the subscriptions that `owner` shares, or out of everyone's.
  func stopSharing(with member: User.ID, by owner: User.ID?, in tx: Transaction) async throws {
    let shared: SQL =
      """
      \(SubscriptionRecord.involving(member))
      AND owner_id <> \(member)
      AND owner_id = coalesce(\(owner), owner_id)
      """
    for record in try await SubscriptionRecord.locked(where: shared, in: tx) {
      try await remove(member, from: billing.bill(record, in: tx), in: tx)
    }
  }

  func setReminder(
    _ days: Int?,
    on id: Subscription.ID,
    for user: User.ID,
    in tx: Transaction
  ) async throws -> SubscriptionRecord {
    var record = try await billed(id, for: user, in: tx)
    for index in record.participants.indices where record.participants[index].userId == user {
      record.participants[index].reminderDays = try SubscriptionRecord.reminderDays(days, "days")
    }
    try await record.store(in: tx)
    return record
  }

  private func remove(
    _ member: User.ID,
    from old: SubscriptionRecord,
    in tx: Transaction
  ) async throws {
    var record = old
    record.participants.removeAll { $0.userId == member }
    try await record.store(in: tx)
    let today = record.ownersDay(at: context.clock.now)
    let left = NewNotification.left(record, by: Friend(try await tx.user(member)), today: today)
    try await outbox.add(
      [left] + NewNotification.changedShares(in: record, from: old, today: today),
      in: tx
    )
  }

  private func billed(
    _ id: Subscription.ID,
    for user: User.ID,
    in tx: Transaction
  ) async throws -> SubscriptionRecord {
    let found = try await SubscriptionRecord.locked(
      where: "subscription.id = \(id) AND \(SubscriptionRecord.involving(user))",
      in: tx
    )
    return try await billing.bill(found.first.orNotFound(.noSuchSubscription), in: tx)
  }

  private func owned(
    _ id: Subscription.ID,
    by user: User.ID,
    in tx: Transaction
  ) async throws -> SubscriptionRecord {
    let record = try await billed(id, for: user, in: tx)
    guard record.ownerID == user else {
      throw Problem(403, "not-owner", .subscriptionOwnerOnly)
    }
    return record
  }

  private func save(
    _ old: SubscriptionRecord,
    with update: SubscriptionUpdate,
    in tx: Transaction
  ) async throws -> SubscriptionRecord {
    var record = old
    let today = record.ownersDay(at: context.clock.now)
    // Renewals from before there were members are nobody's debt.
    record.billedThrough = max(record.billedThrough, today.advanced(by: -1))
    try record.apply(update, today: today)
    if let watched = update.watchedProductId, watched.value != old.watchedID {
      record.watchedID = watched.value
      record.watchedThrough = context.clock.now
    }
    try await checkCategoryAndMembers(of: record, changedFrom: old, in: tx)
    try await record.store(in: tx)
    try await logos.enqueue(for: record, in: tx)
    try await notifyMembers(of: record, changedFrom: old, today: today, in: tx)
    if let first = update.chargeMembersFrom {
      try await billing.billPast(of: record, from: first, in: tx)
    }
    return try await billing.bill(record, in: tx)
  }

  private func checkCategoryAndMembers(
    of record: SubscriptionRecord,
    changedFrom old: SubscriptionRecord,
    in tx: Transaction
  ) async throws {
    guard try await Categories.isAvailable(record.categoryID, to: record.ownerID, in: tx) else {
      throw Problem.invalid("categoryId", "must be one of your categories", .unknownCategory)
    }
    // The lock makes the end of a friendship wait for this, and then stop the sharing.
    try await tx.execute("SELECT FROM friendship WHERE user_id = \(record.ownerID) FOR KEY SHARE")
    let newMembers = Set(record.members).subtracting(old.members)
    guard try await newMembers.isSubset(of: tx.acquaintances(of: record.ownerID)) else {
      throw Problem.invalid("members", "must all be your friends or housemates", .membersNotFriends)
    }
  }

  private func notifyMembers(
    of record: SubscriptionRecord,
    changedFrom old: SubscriptionRecord,
    today: Day,
    in tx: Transaction
  ) async throws {
    let owner = Friend(try await tx.user(record.ownerID))
    let joined = Set(record.members).subtracting(old.members)
    let removed = Set(old.members).subtracting(record.members)
    var notifications = joined.map {
      NewNotification.shared(record, by: owner, with: $0, today: today)
    }
    notifications += removed.map { NewNotification.noLongerShared(record, with: $0) }
    notifications += NewNotification.changedShares(in: record, from: old, today: today)
    try await outbox.add(notifications, in: tx)
  }
}
