/// The household as the pantry sees it.
public struct Household: Payload {
  /// The first has been there longest, and may remove the others.
  public var members: [PublicProfile]
  public var invitations: [HouseholdInvitation]
  /// The caller's own: an item is expiring from this many days before its date.
  public var warningDays: Int

  public init(members: [PublicProfile], invitations: [HouseholdInvitation], warningDays: Int) {
    self.members = members
    self.invitations = invitations
    self.warningDays = warningDays
  }
}

public struct HouseholdUpdate: Payload {
  public var warningDays: Int?

  public init(warningDays: Int? = nil) {
    self.warningDays = warningDays
  }
}

/// But for `warningDays`, these do what `MemberRoutes` do.
public enum HouseholdRoutes {
  public static let get = Route<Empty, Empty, Household>(
    "getHousehold",
    .get,
    "/pantry/household",
    access: .user,
    summary: "The caller's household"
  )
  public static let update = Route<Empty, HouseholdUpdate, Household>(
    "updateHousehold",
    .patch,
    "/pantry/household",
    access: .user,
    summary: "Set how early the caller is warned"
  )
  public static let invite = Route<Empty, Empty, HouseholdInvitation>(
    "inviteToHousehold",
    .post,
    "/pantry/invitations",
    access: .user,
    status: 201,
    summary: "Make a link, good for a week"
  )
  public static let revoke = Route<HouseholdInvitation.ID, Empty, Empty>(
    "revokeHouseholdInvitation",
    .delete,
    "/pantry/invitations/{id}",
    access: .user,
    summary: "Withdraw an invitation"
  )
  public static let preview = Route<Empty, HouseholdCode, HouseholdInvitation>(
    "previewHouseholdInvitation",
    .get,
    "/pantry/invitation",
    access: .user,
    summary: "Whose invitation a code is"
  )
  public static let join = Route<Empty, HouseholdCode, Household>(
    "joinHousehold",
    .post,
    "/pantry/members",
    access: .user,
    summary: "Accept an invitation; someone who was alone brings their stock along"
  )
  public static let remove = Route<User.ID, Empty, Empty>(
    "removeHouseholdMember",
    .delete,
    "/pantry/members/{userId}",
    access: .user,
    summary: "Leave, or remove a member; the stock stays with the household"
  )

  static let group = RouteGroup(
    "Household",
    feature: .pantry,
    [get, update, invite, revoke, preview, join, remove]
  )
}
