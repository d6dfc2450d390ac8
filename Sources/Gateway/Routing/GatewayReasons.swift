import API

extension ProblemReason {
  static let malformedRequest = Self(
    "malformed-request",
    "The app sent a request that Magpie cannot use."
  )
  static let noSuchPage = Self("no-such-page", "There is no such page.")
  static let noSuchRoute = Self("no-such-route", "There is no such route.")
  static let requestTooLarge = Self("request-too-large", "This is too large.")
  static let serverUnreachable = Self(
    "server-unreachable",
    "Magpie is restarting. Try again in a moment."
  )
  static let timeout = Self("timeout", "That took too long. Try again.")
  static let tooManyRequests = Self("too-many-requests", "Too many requests. Try again later.")
  static let tooManyUploads = Self("too-many-uploads", "Too many uploads are under way.")
}
