#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

public enum UserAdminRoutes {
  public static let users = Route<Empty, UserSearch, Page<User>>(
    "listUsers",
    .get,
    "/admin/users",
    access: .admin,
    summary: "All accounts, newest first"
  )
  public static let update = Route<User.ID, UserAdminUpdate, User>(
    "updateUser",
    .patch,
    "/admin/users/{id}",
    access: .admin,
    summary: "Promote, demote, disable or enable an account"
  )
  public static let delete = Route<User.ID, Empty, Empty>(
    "deleteUser",
    .delete,
    "/admin/users/{id}",
    access: .admin,
    summary: "Delete an account for good"
  )
  public static let resetLink = Route<User.ID, Empty, ResetLink>(
    "createResetLink",
    .post,
    "/admin/users/{id}/reset-link",
    access: .admin,
    summary: "A password reset link to hand over"
  )
  public static let invitations = Route<Empty, PageQuery, Page<Invitation>>(
    "listInvitations",
    .get,
    "/admin/invitations",
    access: .admin,
    summary: "Invitations, newest first"
  )
  public static let invite = Route<Empty, InvitationRequest, Invitation>(
    "createInvitation",
    .post,
    "/admin/invitations",
    access: .admin,
    status: 201,
    summary: "Invite one person"
  )
  public static let revokeInvitation = Route<Invitation.ID, Empty, Empty>(
    "revokeInvitation",
    .delete,
    "/admin/invitations/{id}",
    access: .admin,
    summary: "Withdraw an invitation"
  )

  static let group = RouteGroup(
    "User administration",
    [users, update, delete, resetLink, invitations, invite, revokeInvitation]
  )
}

public struct UserSearch: Payload {
  /// Part of a name, username or address.
  public var q: String?
  public var limit: Int?
  public var cursor: String?

  public init(q: String? = nil, limit: Int? = nil, cursor: String? = nil) {
    self.q = q
    self.limit = limit
    self.cursor = cursor
  }
}

public struct UserAdminUpdate: Payload {
  public var isAdmin: Bool?
  public var isDisabled: Bool?

  public init(isAdmin: Bool? = nil, isDisabled: Bool? = nil) {
    self.isAdmin = isAdmin
    self.isDisabled = isDisabled
  }
}

public struct ResetLink: Payload {
  public var url: String

  public init(url: String) {
    self.url = url
  }
}

public struct Invitation: Payload, Identifiable {
  public typealias ID = Identifier<Invitation>

  public var id: ID
  public var email: String?
  /// Given once, when the invitation is made.
  public var url: String?
  public var createdAt: Date
  public var expiresAt: Date
  public var usedAt: Date?

  public init(
    id: ID,
    email: String? = nil,
    url: String? = nil,
    createdAt: Date,
    expiresAt: Date,
    usedAt: Date? = nil
  ) {
    self.id = id
    self.email = email
    self.url = url
    self.createdAt = createdAt
    self.expiresAt = expiresAt
    self.usedAt = usedAt
  }
}

public struct InvitationRequest: Payload {
  /// Where to mail the link. Whoever holds it may register with any address.
  public var email: String?

  public init(email: String? = nil) {
    self.email = email
  }
}
