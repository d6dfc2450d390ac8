/// A route with its types erased.
public struct RouteInfo: Sendable {
  public static let prefix = "/api/v1"
  public static let defaultBodyLimit = 1 << 20
  public static let defaultDeadline = 30

  public enum Segment: Sendable, Equatable {
    case literal(String)
    case parameter(String)

    init(_ text: Substring) {
      self =
        text.first == "{" ? .parameter(String(text.dropFirst().dropLast())) : .literal(String(text))
    }
  }

  public enum InputKind: Sendable {
    case none, query, json, form, upload

    init(of type: Any.Type, method: HTTPMethod) {
      if type == Empty.self {
        self = .none
      } else if let wrapped = type as? any WrappedInput.Type {
        self = wrapped.kind
      } else {
        self = method == .get || method == .delete ? .query : .json
      }
    }
  }

  public enum OutputKind: Sendable {
    case none, json, download, redirect, events

    init(of type: Any.Type) {
      switch type {
      case is Empty.Type: self = .none
      case is Download.Type: self = .download
      case is Redirect.Type: self = .redirect
      case is EventStream.Type: self = .events
      default: self = .json
      }
    }
  }

  public let name: String
  public let method: HTTPMethod
  /// Below `prefix`, with parameters in braces.
  public let path: String
  public let segments: [Segment]
  public let access: Access
  public let status: Int
  /// A second successful status, such as 200 for something that already existed.
  public let otherStatus: Int?
  public let bodyLimit: Int
  /// Seconds.
  public let deadline: Int
  public let summary: String
  public let input: InputKind
  public let output: OutputKind
  public let isPaged: Bool
  public let pathTypes: [any Payload.Type]
  public let inputType: any Payload.Type
  public let outputType: any Payload.Type

  public init(
    name: String,
    method: HTTPMethod,
    path: String,
    segments: [Segment],
    access: Access,
    status: Int,
    otherStatus: Int? = nil,
    bodyLimit: Int,
    deadline: Int,
    summary: String,
    input: InputKind,
    output: OutputKind,
    isPaged: Bool,
    pathTypes: [any Payload.Type],
    inputType: any Payload.Type,
    outputType: any Payload.Type
  ) {
    self.name = name
    self.method = method
    self.path = path
    self.segments = segments
    self.access = access
    self.status = status
    self.otherStatus = otherStatus
    self.bodyLimit = bodyLimit
    self.deadline = deadline
    self.summary = summary
    self.input = input
    self.output = output
    self.isPaged = isPaged
    self.pathTypes = pathTypes
    self.inputType = inputType
    self.outputType = outputType
  }

  public var parameterNames: [String] {
    segments.compactMap { if case .parameter(let name) = $0 { name } else { nil } }
  }

  /// Whether a repeat with the same `Idempotency-Key` is answered from memory.
  public var takesIdempotencyKey: Bool { method == .post && (status == 201 || status == 202) }
}
