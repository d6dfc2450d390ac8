import API
import Database
import Service

/// An issue as a file names it.
struct IssueReference: Payload, Hashable {
  var series: String
  var year: Int?
  /// The file gives no year, so it is that of the earliest issue.
  var isYearGuessed = false
  var volume: Int?
  var publisher: String?
  var number: String?
  var title: String?
  var onSaleDate: Day?
  var metronID: Int?
  /// What tells its series from others of the same title and year: a database's id, or `#2` for the
  /// file's second.
  var runKey: String?
  /// The file has an earlier series of this title and year, which is the one that a catalogue's
  /// series is taken for.
  var isNamesake: Bool?
  var isReprint: Bool?
  /// The file lacks the start of its series, so the user may have that under an earlier year.
  var continuesRun: Bool?

  var titleKey: String {
    series.lowercased().trimmingPrefix("the ").filter { $0.isLetter || $0.isNumber }
  }
}
