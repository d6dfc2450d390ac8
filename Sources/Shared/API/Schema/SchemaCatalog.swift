/// Derives JSON Schemas by decoding each type from a decoder that only notes what it is asked for.
final class SchemaCatalog {
  struct Field {
    let name: String
    let schema: JSONValue
    let isRequired: Bool
  }

  private(set) var components: [String: JSONValue] = [:]
  private var owners: [String: Any.Type] = [:]

  func schema(of type: any Decodable.Type) throws -> JSONValue {
    func open<Value: Decodable>(_ type: Value.Type) throws -> JSONValue {
      try describe(type).schema
    }
    return try open(type)
  }

  /// The fields of a struct, for where they become parameters of their own.
  func fields(of type: any Decodable.Type) throws -> [Field] {
    let probe = Probe(catalog: self)
    _ = try type.init(from: probe)
    return probe.fields
  }

  fileprivate func describe<Value: Decodable>(
    _ type: Value.Type
  ) throws -> (schema: JSONValue, sample: Value) {
    if let described = type as? any SchemaDescribing.Type {
      let schema =
        try type is any APIEnum.Type ? register(described.schema, for: type) : described.schema
      return (schema, try required(described.sample() as? Value))
    }
    if let container = type as? any SchemaContainer.Type {
      return (
        container.schema(around: try schema(of: container.element)),
        try required(container.empty as? Value)
      )
    }
    if let coded = type as? any CodedAs.Type {
      func fields<Outer: CodedAs>(of outer: Outer.Type) throws -> [Field] {
        try self.fields(of: Outer.Coded.self)
      }
      return (
        try register(object(fields(of: coded)), for: type), try required(coded.sample() as? Value)
      )
    }
    let probe = Probe(catalog: self)
    let sample = try Value(from: probe)
    return (try register(object(probe.fields), for: type), sample)
  }

  func object(_ fields: [Field]) -> JSONValue {
    var properties: [String: JSONValue] = [:]
    for field in fields {
      let nullable: JSONValue = ["anyOf": [field.schema, ["type": "null"]]]
      properties[field.name] = field.isRequired ? field.schema : nullable
    }
    return [
      "type": "object",
      "properties": .object(properties),
      "required": .array(fields.filter(\.isRequired).map { .string($0.name) }),
    ]
  }

  /// `API.Product.Status` is named `ProductStatus`, and `API.Page<API.Product>` is `ProductPage`.
  private func register(_ schema: JSONValue, for type: Any.Type) throws -> JSONValue {
    let name = String(reflecting: type).split { "<>, ".contains($0) }.reversed()
      .flatMap { $0.split(separator: ".").dropFirst() }.joined()
    guard owners.updateValue(type, forKey: name) ?? type == type else {
      throw Problem(500, "schema", "Two types are both named \(name).")
    }
    components[name] = schema
    return ["$ref": "#/components/schemas/\(name)"]
  }
}

private final class Probe: Decoder {
  let catalog: SchemaCatalog
  var fields: [SchemaCatalog.Field] = []
  private var optionalNames: Set<String> = []
  var codingPath: [any CodingKey] { [] }
  var userInfo: [CodingUserInfoKey: Any] { [:] }

  init(catalog: SchemaCatalog) {
    self.catalog = catalog
  }

  func container<Key: CodingKey>(keyedBy type: Key.Type) -> KeyedDecodingContainer<Key> {
    KeyedDecodingContainer(Container(probe: self))
  }

  func unkeyedContainer() throws -> any UnkeyedDecodingContainer { throw nestingError }
  func singleValueContainer() throws -> any SingleValueDecodingContainer { throw nestingError }

  private struct Container<Key: CodingKey>: FlatDecodingContainer {
    let probe: Probe

    // Only `decodeIfPresent` asks this, so the field is optional.
    func contains(_ key: Key) -> Bool {
      probe.optionalNames.insert(key.stringValue)
      return true
    }

    func decode<Value: Decodable>(_ type: Value.Type, forKey key: Key) throws -> Value {
      let (schema, sample) = try probe.catalog.describe(type)
      let name = key.stringValue
      probe.fields.append(
        .init(name: name, schema: schema, isRequired: !probe.optionalNames.contains(name))
      )
      return sample
    }
  }
}

private protocol SchemaContainer {
  static var element: any Decodable.Type { get }
  static var empty: Self { get }
  static func schema(around element: JSONValue) -> JSONValue
}

extension Array: SchemaContainer where Element: Decodable {
  fileprivate static var element: any Decodable.Type { Element.self }
  fileprivate static var empty: Self { [] }
  fileprivate static func schema(around element: JSONValue) -> JSONValue {
    ["type": "array", "items": element]
  }
}

extension Dictionary: SchemaContainer where Key == String, Value: Decodable {
  fileprivate static var element: any Decodable.Type { Value.self }
  fileprivate static var empty: Self { [:] }
  fileprivate static func schema(around element: JSONValue) -> JSONValue {
    ["type": "object", "additionalProperties": element]
  }
}
