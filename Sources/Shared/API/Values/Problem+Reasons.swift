/// The server and the gateway make their problems in these ways, so that each has a reason.
extension Problem {
  /// The reason's English text is the `detail`, unless programs need to be told more.
  public init(
    _ status: Int,
    _ code: String,
    _ reason: ProblemReason,
    detail: String? = nil,
    field: String? = nil,
    retryAfter: Int? = nil
  ) {
    self.init(status, code, detail ?? reason.english, field: field, retryAfter: retryAfter)
    self = explained(by: reason)
  }

  /// `complaint` is for programmers, and continues a sentence that starts with the field.
  public static func invalid(
    _ field: String,
    _ complaint: String,
    _ reason: ProblemReason
  ) -> Problem {
    invalid(field, complaint).explained(by: reason)
  }

  public static func notFound(_ reason: ProblemReason, detail: String? = nil) -> Problem {
    Problem(404, "not-found", reason, detail: detail)
  }

  public static func unavailable(_ reason: ProblemReason, detail: String? = nil) -> Problem {
    unavailable(detail ?? reason.english).explained(by: reason)
  }

  public static func tooManyRequests(
    _ reason: ProblemReason,
    detail: String? = nil,
    retryAfter: Int
  ) -> Problem {
    tooManyRequests(detail ?? reason.english, retryAfter: retryAfter).explained(by: reason)
  }

  private func explained(by reason: ProblemReason) -> Problem {
    var problem = self
    problem.reason = reason.code
    problem.parameters = reason.parameters
    return problem
  }
}

extension ProblemReason {
  static let signInRequired = Self("sign-in-required", "Sign in to do this.")
  public static let internalError = Self("internal-error", "Something went wrong on the server.")
}
