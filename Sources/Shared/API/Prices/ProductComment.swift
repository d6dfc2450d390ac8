#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

public struct ProductComment: Payload, Identifiable {
  public typealias ID = Identifier<ProductComment>

  public var id: ID
  public var text: String
  /// Nil once the author has deleted their account.
  public var username: String?
  public var avatar: String?
  public var isMine: Bool
  public var createdAt: Date
  public var editedAt: Date?

  public init(
    id: ID,
    text: String,
    username: String? = nil,
    avatar: String? = nil,
    isMine: Bool,
    createdAt: Date,
    editedAt: Date? = nil
  ) {
    self.id = id
    self.text = text
    self.username = username
    self.avatar = avatar
    self.isMine = isMine
    self.createdAt = createdAt
    self.editedAt = editedAt
  }
}

public struct CommentText: Payload {
  public var text: String

  public init(text: String) {
    self.text = text
  }
}

public enum CommentRoutes {
  public static let list = Route<Product.ID, Empty, Page<ProductComment>>(
    "listComments",
    .get,
    "/products/{id}/comments",
    access: .visitor,
    summary: "A product's comments, newest first"
  )
  public static let post = Route<Product.ID, CommentText, ProductComment>(
    "postComment",
    .post,
    "/products/{id}/comments",
    access: .user,
    status: 201,
    summary: "Comment on a listed product"
  )
  public static let edit = Route<ProductComment.ID, CommentText, ProductComment>(
    "editComment",
    .patch,
    "/comments/{id}",
    access: .user,
    summary: "Edit one's own comment"
  )
  public static let delete = Route<ProductComment.ID, Empty, Empty>(
    "deleteComment",
    .delete,
    "/comments/{id}",
    access: .user,
    summary: "Delete one's own comment; the administrator can delete any"
  )

  static let group = RouteGroup("Comments", feature: .prices, [list, post, edit, delete])
}
