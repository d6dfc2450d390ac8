import API

extension ProblemReason {
  static let badPicture = Self(
    "bad-picture",
    "Choose a JPEG, PNG, WebP or GIF picture that is not too large."
  )
  static let noSuchPicture = Self("no-such-picture", "There is no such picture.")
  static let pictureUnreachable = Self("picture-unreachable", "The picture could not be fetched.")

  static func pictureStatus(status: Int) -> Self {
    Self("picture-status", "The picture's address answered {status}.", ["status": status])
  }
}
