#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

/// Those who share lists and a pantry. Each user is in exactly one household.
public struct HouseholdMembers: Payload {
  /// The first has been there longest, and may remove the others.
  public var members: [PublicProfile]
  public var invitations: [HouseholdInvitation]

  public init(members: [PublicProfile], invitations: [HouseholdInvitation]) {
    self.members = members
    self.invitations = invitations
  }
}

public struct HouseholdInvitation: Payload, Identifiable {
  public typealias ID = Identifier<HouseholdInvitation>

  public var id: ID
  /// Only in the reply that makes it. The link lets one person in.
  public var url: String?
  public var invitedBy: String
  public var expiresAt: Date

  public init(id: ID, url: String? = nil, invitedBy: String, expiresAt: Date) {
    self.id = id
    self.url = url
    self.invitedBy = invitedBy
    self.expiresAt = expiresAt
  }
}

public struct HouseholdCode: Payload {
  /// The `code` in an invitation's link.
  public var code: String

  public init(code: String) {
    self.code = code
  }
}

public enum MemberRoutes {
  public static let get = Route<Empty, Empty, HouseholdMembers>(
    "getMembers",
    .get,
    "/household",
    access: .user,
    summary: "The caller's household"
  )
  public static let invite = Route<Empty, Empty, HouseholdInvitation>(
    "inviteMember",
    .post,
    "/household/invitations",
    access: .user,
    status: 201,
    summary: "Make a link, good for a week"
  )
  public static let revoke = Route<HouseholdInvitation.ID, Empty, Empty>(
    "revokeMemberInvitation",
    .delete,
    "/household/invitations/{id}",
    access: .user,
    summary: "Withdraw an invitation"
  )
  public static let preview = Route<Empty, HouseholdCode, HouseholdInvitation>(
    "previewMemberInvitation",
    .get,
    "/household/invitation",
    access: .user,
    summary: "Whose invitation a code is"
  )
  public static let join = Route<Empty, HouseholdCode, HouseholdMembers>(
    "becomeMember",
    .post,
    "/household/members",
    access: .user,
    summary: "Accept an invitation"
  )
  public static let remove = Route<User.ID, Empty, Empty>(
    "removeMember",
    .delete,
    "/household/members/{userId}",
    access: .user,
    summary: "Leave, or remove a member"
  )

  static let group = RouteGroup("Members", [get, invite, revoke, preview, join, remove])
}
