import API

extension ProblemReason {
  static let aloneInHousehold = Self(
    "alone-in-household",
    "There is nobody else in this household."
  )
  static let alreadyMember = Self("already-member", "You are in this household already.")
  static let noOpenInvitation = Self(
    "no-open-invitation",
    "There is no such invitation; ask for a new link."
  )
  static let noSuchMember = Self("no-such-member", "There is no such member.")
  static let seniorMemberOnly = Self(
    "senior-member-only",
    "Only the member who has been there longest may remove others."
  )

  static func tooManyInvitations(limit: Int) -> Self {
    Self(
      "too-many-invitations",
      "A household may have {limit} open invitations at most.",
      ["limit": limit]
    )
  }
}
