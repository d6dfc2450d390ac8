import API
import Foundation
import Service

extension SubscriptionRecord {
  private static let mostMembers = 20

  mutating func apply(_ update: SubscriptionUpdate, today: Day) throws {
    name = try (update.name ?? name).checked("name", length: 1...100)
    categoryID = update.categoryId ?? categoryID
    // Charges from while it was paid automatically are not overdue.
    if payment != .manual { paidThrough = today.advanced(by: -1) }
    if let new = update.paidThrough {
      paidThrough = try new.checked("paidThrough", in: BillingSchedule.acceptedDays)
    }
    payment = update.payment ?? payment
    if let new = update.plan { plan = try new.value.filled("plan", atMost: 50) }
    if let new = update.notes { notes = try new.value.filled("notes", atMost: 4000) }
    if let new = update.url { url = try Self.link(new.value, "url") }
    if let new = update.paymentLink { paymentLink = try Self.link(new.value, "paymentLink") }
    if let new = update.cardDigits { cardDigits = try new.value.map(Self.checkedCardDigits) }
    if let new = update.reminderDays {
      participants[0].reminderDays = try Self.reminderDays(new.value, "reminderDays")
    }
    if let shares = update.ownerShares {
      participants[0].shares = try shares.checked("ownerShares", in: 0...100)
    }
    if let members = update.members { try setMembers(members) }

    // A renewal that the members have been charged for keeps its cost.
    let isBilledToday = billedThrough >= today && schedule.nextCharge(from: today)?.date == today
    try schedule.apply(update, firstOpenDay: isBilledToday ? today.advanced(by: 1) : today)
    schedule = try schedule.checked()
  }

  static func reminderDays(_ days: Int?, _ field: String) throws -> Int? {
    try days?.checked(field, in: 0...365)
  }

  private static func checkedCardDigits(_ text: String) throws -> String {
    guard text.count == 4, text.allSatisfy({ $0.isASCII && $0.isNumber }) else {
      throw Problem.invalid(
        "cardDigits",
        "must be the card's last four digits, and no more",
        .invalidCardDigits
      )
    }
    return text
  }

  private mutating func setMembers(_ members: [SubscriptionShare]) throws {
    guard members.count <= Self.mostMembers else {
      throw Problem.invalid(
        "members",
        "may be \(Self.mostMembers) at most",
        .tooManyEntries(limit: Self.mostMembers)
      )
    }
    guard Set(members.map(\.userId) + [ownerID]).count == members.count + 1 else {
      throw Problem.invalid(
        "members",
        "must name each friend once, and not the owner",
        .memberRepeated
      )
    }
    let updated = try members.enumerated().map { index, member in
      let existing = participants.first { $0.userId == member.userId }
      var participant = existing ?? Participant(userId: member.userId)
      let shares = member.shares ?? participant.shares
      participant.shares = try shares.checked("members[\(index)].shares", in: 0...100)
      return participant
    }
    let owner = participants[0]
    participants = [owner] + updated
  }

  /// People leave out `https://`.
  static func link(_ text: String?, _ field: String) throws -> String? {
    guard let text = try text.filled(field, atMost: 1000) else { return nil }
    let hasScheme = text.prefix { $0 != "/" }.contains(":")
    let link = hasScheme ? text : "https://" + text
    guard !link.contains(where: \.isWhitespace),
      let parts = URLComponents(string: link),
      ["http", "https"].contains(parts.scheme?.lowercased()),
      let host = parts.host, !host.isEmpty
    else { throw Problem.invalid(field, "must be a web address", .invalidWebAddress) }
    return link
  }
}
