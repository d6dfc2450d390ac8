import API
import Foundation
import Runtime

/// How a match stands.
struct MatchState: Codable, Equatable, Sendable {
  /// No match is still being played this long after its kick-off.
  static let longest: TimeInterval = .hours(5)

  var status: FootballMatch.Status
  var minute: String?
  var score: FootballScore?
  var halfTime: FootballScore?
  var regular: FootballScore?
  var shootOut: FootballScore?
  var hadExtraTime = false
  /// The source's time of its last edit, as text that sorts.
  var revision: String?
  /// True for a match whose day is known, and no time yet.
  var isTimeOpen: Bool?

  var isUnderWay: Bool { [.live, .halfTime, .extraTime, .penalties].contains(status) }

  /// How a match stands once a report has come, or nil when the report is older than what is known.
  /// `isMoved` says that the report has a later kick-off.
  func updated(by report: MatchState, isMoved: Bool = false) -> MatchState? {
    if let revision, let reported = report.revision, reported < revision { return nil }
    if status == .finished, report.status != .finished { return nil }
    if report.status == .scheduled {
      guard status == .scheduled || isMoved else { return nil }
      return report
    }
    if isUnderWay, report.isUnderWay, let clock, let reported = report.clock, reported < clock {
      return nil
    }
    var next = report
    if report.isUnderWay || report.status == .finished { next.score = report.score ?? score }
    if report.status == .finished { next.regular = report.regular ?? regular }
    return next
  }

  /// Grows as the match goes on. Stoppage time counts as the minute that it is added to.
  private var clock: Double? {
    let minutes = minute.flatMap(MatchMinute.init).map { Double($0.regular) }
    return switch status {
    case .halfTime: 45.5
    case .penalties: 200
    default: minutes
    }
  }
}

extension FootballEvent {
  var isGoal: Bool { [.goal, .penaltyGoal, .ownGoal].contains(kind) }
}
