#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

/// No path parameter, no input, or a reply of 204.
public struct Empty: Payload, Equatable {
  public init() {}
}

/// A file as the request's body, with `Options` in the query.
public struct Upload<Options: Payload>: Payload {
  public var data: Data
  public var contentType: String
  public var options: Options

  public init(_ data: Data, contentType: String = "application/octet-stream", options: Options) {
    self.data = data
    self.contentType = contentType
    self.options = options
  }
}

/// A body that a browser posts from an HTML form.
public struct Form<Fields: Payload>: Payload {
  public var fields: Fields

  public init(_ fields: Fields) {
    self.fields = fields
  }
}

/// A file as the reply's body.
public struct Download: Payload {
  public var data: Data
  public var contentType: String
  /// Set it to have a browser save the file.
  public var filename: String?

  public init(data: Data, contentType: String, filename: String? = nil) {
    self.data = data
    self.contentType = contentType
    self.filename = filename
  }
}

public struct Redirect: Payload {
  public var location: String

  public init(location: String) {
    self.location = location
  }
}

/// Server-sent events: the reply carries whatever is published on these topics.
public struct EventStream: Payload {
  public var topics: [String]

  public init(topics: [String]) {
    self.topics = topics
  }
}

/// An input that is not the JSON body, and whose fields are flat text.
package protocol WrappedInput {
  static var kind: RouteInfo.InputKind { get }
  static var fieldsType: any Payload.Type { get }
  init(fields: [String: String], data: Data, contentType: String) throws
  var parts: (fields: any Payload, data: Data, contentType: String) { get }
}

extension Upload: WrappedInput {
  package static var kind: RouteInfo.InputKind { .upload }
  package static var fieldsType: any Payload.Type { Options.self }

  package init(fields: [String: String], data: Data, contentType: String) throws {
    self.init(data, contentType: contentType, options: try Query.decode(fields))
  }

  package var parts: (fields: any Payload, data: Data, contentType: String) {
    (options, data, contentType)
  }
}

extension Form: WrappedInput {
  package static var kind: RouteInfo.InputKind { .form }
  package static var fieldsType: any Payload.Type { Fields.self }

  package init(fields: [String: String], data: Data, contentType: String) throws {
    self.fields = try Query.decode(fields)
  }

  package var parts: (fields: any Payload, data: Data, contentType: String) {
    (fields, Data(), "application/x-www-form-urlencoded")
  }
}
