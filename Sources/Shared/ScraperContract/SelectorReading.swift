/// What one selector reads on a page. Whatever is not here is the same as in the reader's own
/// answer.
public struct SelectorReading: Codable, Sendable, Equatable {
  public var selector: String
  public var status: ReadingStatus
  public var price: ShownPrice?
  public var evidence: Evidence?
  public var message: String?
  public var cause: FailureCause?
  /// With `explain`: a selector for the same element, made of the page's own ids and classes.
  public var lasting: String?

  public init(selector: String, reading: Reading) {
    self.selector = selector
    status = reading.status
    price = reading.price
    evidence = reading.evidence
    message = reading.message
    cause = reading.cause
  }
}
