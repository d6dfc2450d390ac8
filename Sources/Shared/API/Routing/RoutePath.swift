#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

/// The typed parameters of a route's path: `Empty`, one `PathParameter`, or a `PathPair`.
public protocol RoutePath: Sendable {
  static var parameterTypes: [any Payload.Type] { get }
  /// Nil when a value cannot name anything, which answers 404.
  init?(pathValues: [String])
  var pathValues: [String] { get }
}

public protocol PathParameter: RoutePath, Payload {
  init?(pathValue: String)
  var pathValue: String { get }
}

extension PathParameter {
  public static var parameterTypes: [any Payload.Type] { [Self.self] }

  public init?(pathValues: [String]) {
    guard pathValues.count == 1 else { return nil }
    self.init(pathValue: pathValues[0])
  }

  public var pathValues: [String] { [pathValue] }
}

extension PathParameter where Self: LosslessStringConvertible {
  public init?(pathValue: String) { self.init(pathValue) }
  public var pathValue: String { description }
}

extension PathParameter where Self: APIEnum {
  public init?(pathValue: String) {
    guard let known = Self(rawValue: pathValue), known != Self.fallback else { return nil }
    self = known
  }

  public var pathValue: String { rawValue }
}

extension String: PathParameter {}
extension Identifier: PathParameter, RoutePath {}
extension Day: PathParameter {}

extension Empty: RoutePath {
  public static var parameterTypes: [any Payload.Type] { [] }
  public init?(pathValues: [String]) { self.init() }
  public var pathValues: [String] { [] }
}

public struct PathPair<First: PathParameter, Second: PathParameter>: RoutePath {
  public static var parameterTypes: [any Payload.Type] { [First.self, Second.self] }

  public let first: First
  public let second: Second

  public init(_ first: First, _ second: Second) {
    self.first = first
    self.second = second
  }

  public init?(pathValues: [String]) {
    guard pathValues.count == 2, let first = First(pathValue: pathValues[0]),
      let second = Second(pathValue: pathValues[1])
    else { return nil }
    self.init(first, second)
  }

  public var pathValues: [String] { [first.pathValue, second.pathValue] }
}
