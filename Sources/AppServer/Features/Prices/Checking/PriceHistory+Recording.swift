import API
import Foundation
import Money
import ScraperContract

/// What a check does to the stored spans.
enum SpanChange: Sendable {
  case extend(Span)
  /// With the move, if the span has a price.
  case append(Span, PriceMove?)
}

/// The pure core of a check. It needs the end of the history, and nothing older.
extension PriceHistory {
  /// Nil when the check failed; `check` then says why.
  mutating func record(_ page: CheckedPage, of product: ProductRecord, now: Date) -> SpanChange? {
    do {
      let (span, shownOn) = try PageJudge(history: self, product: product, now: now).judge(page)
      identity.learn(from: shownOn, span: span, isVouched: page.occasion == .vouched)
      let change = take(span)
      check = CheckState(
        status: span.status,
        checkedAt: now,
        readAt: newest?.lastSeen,
        suppliedAt: check.suppliedAt,
        volatileUntil: past.volatileUntil,
        waitingSince: now,
        nextCheckAt: check.nextCheckAt
      )
      return change
    } catch {
      let isExtra =
        page.occasion != .scheduled && check.waitingSince != nil && check.nextCheckAt > now
      fail(error, counts: !isExtra || error.held != nil, now: now)
      return nil
    }
  }

  /// A page from the owner. The server's own checks go on as they were, and a page that fails
  /// changes nothing.
  mutating func supply(
    _ reading: Reading,
    isVouched: Bool,
    of product: ProductRecord,
    now: Date
  ) throws(CheckFailure) -> SpanChange {
    let page = CheckedPage(
      first: reading,
      occasion: isVouched ? .vouched : .requested,
      isSupplied: true
    )
    var span = try PageJudge(history: self, product: product, now: now).judge(page).span
    span.origin = .supplied
    identity.learn(from: reading, span: span, isVouched: isVouched)
    return takeSupplied(span)
  }

  /// It goes on from the last price as if it had been read in the same way.
  mutating func type(_ price: Money, now: Date) -> SpanChange {
    let last = past[past.currentSeries]?.latest
    var span = Span(firstSeen: now, lastSeen: now, reader: Reading.currentReader, status: .inStock)
    span.origin = .typed
    span.amount = price.amount
    span.currency = price.currency
    span.destination = last?.currency == price.currency ? last?.destination : nil
    span.selector = past[span.series]?.latest.selector
    identity.currency = identity.currency ?? price.currency
    return takeSupplied(span)
  }

  private mutating func takeSupplied(_ span: Span) -> SpanChange {
    let change = take(span)
    check.status = span.status
    check.suppliedAt = newest?.lastSeen
    check.checkedAt = check.suppliedAt
    check.failingSince = nil
    check.volatileUntil = past.volatileUntil
    return change
  }

  /// Takes an unsure price as right from now on. Nil when the price is not unsure.
  mutating func confirmPrice(now: Date) -> SpanChange? {
    guard var span = past.last, span.isUnsure, span.id == newest?.id else { return nil }
    span.id = PriceEntry.ID()
    span.isUnsure = false
    span.firstSeen = now
    span.lastSeen = now
    identity.currency = span.currency ?? identity.currency
    return take(span)
  }

  private mutating func take(_ span: Span) -> SpanChange {
    if var last = newest, last.isContinued(by: span) {
      last.lastSeen = max(last.lastSeen, span.lastSeen)
      last.runs += 1
      last.reader = span.reader
      last.place = span.place
      last.confidence = span.confidence
      last.evidenceText = span.evidenceText
      newest = last
      past.refresh(last)
      return .extend(last)
    }
    var span = span
    // Servers' clocks may differ a little, and the order of spans must not.
    span.firstSeen = max(span.firstSeen, (newest?.lastSeen ?? .distantPast) + 0.001)
    span.lastSeen = span.firstSeen
    newest = span
    return .append(span, past.append(span))
  }

  /// A failure that does not count leaves the next check where it was.
  private mutating func fail(_ failure: CheckFailure, counts: Bool, now: Date) {
    // A page that was read before may just be down for maintenance.
    let wasMissing = check.status.isGone || (check.cause == CheckFailure.missingCause && counts)
    let isPerhapsGone = failure.isGone && wasRead && !wasMissing
    check.cause = isPerhapsGone ? CheckFailure.missingCause : failure.cause
    check.message = isPerhapsGone ? "The page showed no product this time." : failure.message
    // While the owner keeps the price fresh, only the cause tells that the server cannot.
    let sinceSupplied = now.timeIntervalSince(check.suppliedAt ?? .distantPast)
    if sinceSupplied > Span.longestGap {
      check.status = isPerhapsGone ? .error : failure.status
      check.checkedAt = now
      check.failingSince = check.failingSince ?? now
    }
    guard counts else { return }
    // A new price to confirm is tried again soon, however long the page had failed before.
    let holdsAnew = failure.held != nil && check.held == nil
    check.failures = holdsAnew ? 1 : check.failures + 1
    check.held = failure.held ?? check.held
    check.waitingSince = now
  }
}

extension Span {
  fileprivate func isContinued(by next: Span) -> Bool {
    guard retractedAt == nil, !isImported, isSupplied == next.isSupplied, saysTheSame(as: next)
    else { return false }
    // Until an unsure price counts, each reading of it starts over.
    guard !next.startsOver || next.isUnsure else { return false }
    return next.firstSeen.timeIntervalSince(lastSeen) <= Self.longestGap
  }
}
