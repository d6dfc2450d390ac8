import API
import Database
import Service

/// Which listed products a ranking or a search looks at.
struct ListingFilter: Sendable {
  private static let mostValues = 50

  private var categories: [String]?
  private var departments: [String]?

  init() {}

  /// Categories may be given by id or by name.
  init(categories: [String]?, departments: [String]?) throws {
    for (field, values) in [("categories", categories), ("departments", departments)] {
      guard values?.count ?? 0 <= Self.mostValues else {
        throw Problem.invalid(
          field,
          "may be \(Self.mostValues) at most",
          .tooManyEntries(limit: Self.mostValues)
        )
      }
    }
    self.categories = categories.map { names in
      Array(Set(names.compactMap { Category(path: $0)?.id }))
    }
    self.departments = departments.map { Array(Set($0)) }
  }

  /// On the columns of `listing`.
  var condition: SQL {
    let inCategory: SQL = categories.map { "category = ANY(\($0))" } ?? "true"
    let inDepartment: SQL = departments.map { "department = ANY(\($0))" } ?? "true"
    return "\(inCategory) AND \(inDepartment)"
  }

  /// The column whose indexes a ranking walks, once for each value.
  var leading: (column: SQL, values: [String])? {
    if let categories { return ("category", categories) }
    return departments.map { ("department", $0) }
  }
}
