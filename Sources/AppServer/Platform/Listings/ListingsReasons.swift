import API

extension ProblemReason {
  static let productsNotTracked = Self("products-not-tracked", "Choose products that you track.")
}
