import API

extension ProblemReason {
  static let noSuchFailingJob = Self("no-such-failing-job", "There is no such failing job.")
}
