import API
import Accounts
import Database
import Foundation
import Localization
import Notifications
import Runtime
import Service

struct Comments: Sendable {
  let context: Context
  let outbox: Outbox
  let throttle: Throttle

  private var db: Database { context.db }

  func addRoutes(to routes: Router) {
    routes.on(CommentRoutes.post) { call in
      try await post(
        call.input.text.checked("text", length: 1...2000),
        on: call.path,
        by: call.user
      )
    }
    routes.on(CommentRoutes.list) { call in
      let page = try call.page
      let product = try await ProductViews.visibleID(call.path, to: call.caller?.id, in: db)
      let after = try page.afterCursor(
        SortKey<Date, ProductComment.ID>.self,
        by: "comment.created_at, comment.id"
      )
      let rows = try await comments(
        """
        product_id = \(product) AND \(after) ORDER BY comment.created_at DESC, comment.id DESC
        LIMIT \(page.rowsToFetch)
        """,
        for: call.caller?.id,
        in: db
      )
      return try page.page(rows) { SortKey($0.createdAt, $0.id) }
    }
    routes.on(CommentRoutes.edit) { call in
      let text = try call.input.text.checked("text", length: 1...2000)
      let user = try call.user
      try await db.execute(
        """
        UPDATE product_comment SET text = \(text), edited_at = \(context.clock.now)
        WHERE id = \(call.path) AND user_id = \(user)
        """
      )
      return try await comments(
        "comment.id = \(call.path) AND user_id = \(user)",
        for: user,
        in: db
      ).first.orNotFound(.noSuchComment, detail: "There is no such comment of yours.")
    }
    routes.perform(CommentRoutes.delete) { call in
      let wasDeleted = try await db.affectsRow(
        """
        DELETE FROM product_comment
        WHERE id = \(call.path) AND (user_id = \(call.user) OR \(call.caller?.isAdmin))
        """
      )
      guard wasDeleted else {
        throw Problem.notFound(.noSuchComment, detail: "There is no such comment of yours.")
      }
    }
  }

  private func comments(
    _ condition: SQL,
    for viewer: User.ID?,
    in db: some SQLRunner
  ) async throws -> [ProductComment] {
    try await db.rows(
      """
      SELECT comment.id, text, username, \(PublicProfile.avatarURL) AS avatar,
        coalesce(user_id = \(viewer), false) AS is_mine, comment.created_at, edited_at
      FROM product_comment AS comment LEFT JOIN account ON account.id = user_id WHERE \(condition)
      """
    )
  }

  private func post(
    _ text: String,
    on id: Product.ID,
    by user: User.ID
  ) async throws -> ProductComment {
    try await throttle.spend(.comments, of: user)
    return try await db.transaction { tx in
      let product = try await ProductViews.visibleID(id, to: user, in: tx)
      // A comment would tell one private tracker of another.
      guard
        let name: String = try await tx.first(
          """
          SELECT CASE WHEN read_at IS NULL THEN link_name ELSE title END FROM product
          JOIN price_history USING (id)
          WHERE id = \(product)
          """
        )
      else {
        throw Problem(409, "not-listed", .commentOnPrivateProduct)
      }
      let id = ProductComment.ID()
      try await tx.execute(
        """
        INSERT INTO product_comment (id, product_id, user_id, text, created_at)
        VALUES (\(id), \(product), \(user), \(text), \(context.clock.now))
        """
      )
      let comment = try await comments("comment.id = \(id)", for: user, in: tx).first.orNotFound(
        .noSuchComment
      )
      let followers: [User.ID] = try await tx.rows(
        """
        SELECT user_id FROM tracking
        WHERE product_id = \(product) AND user_id <> \(user) AND comments AND NOT paused
          AND coalesce(snoozed_until <= \(context.clock.now), true)
        """
      )
      let title = LocalizedText("New comment on {name}", ["name": AlertText.short(name)])
      let excerpt = text.clipped(toCharacters: 200, ending: "")
      let body = LocalizedText(verbatim: "\(comment.username ?? ""): \(excerpt)")
      try await outbox.add(
        followers.map { follower in
          NewNotification(
            user: follower,
            kind: .comment,
            title: title,
            body: body,
            path: product.appPath,
            subjectID: product.description
          )
        },
        in: tx
      )
      return comment
    }
  }
}
