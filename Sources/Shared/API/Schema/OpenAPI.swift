/// The OpenAPI 3.1 document of a route table.
public struct OpenAPI {
  private let catalog = SchemaCatalog()

  public static func document(for groups: [RouteGroup] = RouteTable.groups) throws -> JSONValue {
    let writer = OpenAPI()
    var paths: [String: JSONValue] = [:]
    for group in groups {
      for route in group.routes {
        paths[route.path, default: [:]][route.method.rawValue.lowercased()] = try writer.operation(
          route,
          in: group
        )
      }
    }
    let problem: JSONValue = [
      "description": "What went wrong, as RFC 9457 describes it",
      "content": [
        "application/problem+json": ["schema": try writer.catalog.schema(of: Problem.self)]
      ],
    ]
    return [
      "openapi": "3.1.0",
      "info": [
        "title": "Magpie", "version": "1", "license": ["name": "MIT", "identifier": "MIT"],
        "description":
          """
        Later releases may add fields and enum values. In an update, fields left out stay as \
        they are.
        """,
      ],
      "servers": [["url": .string(RouteInfo.prefix)]],
      "tags": .array(groups.map { ["name": .string($0.name)] }),
      "paths": .object(paths),
      "components": [
        "schemas": .object(writer.catalog.components), "responses": ["Problem": problem],
        "securitySchemes": ["bearer": ["type": "http", "scheme": "bearer"]],
      ],
    ]
  }

  private func operation(_ route: RouteInfo, in group: RouteGroup) throws -> JSONValue {
    var responses: JSONValue = ["default": ["$ref": "#/components/responses/Problem"]]
    for status in [route.status, route.otherStatus].compactMap(\.self) {
      responses["\(status)"] = try response(route)
    }
    let bearer: JSONValue = ["bearer": []]
    var operation: JSONValue = [
      "operationId": .string(route.name), "summary": .string(route.summary),
      "tags": [.string(group.name)],
      "parameters": .array(try parameters(route)), "responses": responses,
      "security": route.access == .anyone
        ? [] : route.access == .visitor ? [[:], bearer] : [bearer],
    ]
    if route.access == .admin { operation["description"] = "For the administrator." }
    if let content = try requestContent(route) {
      operation["requestBody"] = ["required": true, "content": content]
    }
    return operation
  }

  private func parameters(_ route: RouteInfo) throws -> [JSONValue] {
    var parameters: [JSONValue] = try zip(route.parameterNames, route.pathTypes).map { name, type in
      [
        "name": .string(name), "in": "path", "required": true,
        "schema": try catalog.schema(of: type),
      ]
    }
    var query =
      route.input == .query || route.input == .upload ? try catalog.fields(of: route.inputType) : []
    if route.isPaged {
      let limit: JSONValue = [
        "type": "integer", "minimum": 1, "maximum": .integer(PageQuery.maximumLimit),
        "default": .integer(PageQuery.defaultLimit),
      ]
      query += [
        .init(name: "limit", schema: limit, isRequired: false),
        .init(name: "cursor", schema: String.schema, isRequired: false),
      ]
    }
    parameters += query.map { field in
      [
        "name": .string(field.name), "in": "query", "required": .bool(field.isRequired),
        "explode": false,
        "schema": field.schema,
      ]
    }
    if route.takesIdempotencyKey {
      parameters.append([
        "name": "Idempotency-Key", "in": "header", "schema": ["type": "string", "maxLength": 255],
      ])
    }
    return parameters
  }

  private func requestContent(_ route: RouteInfo) throws -> JSONValue? {
    switch route.input {
    case .none, .query: nil
    case .json: ["application/json": ["schema": try catalog.schema(of: route.inputType)]]
    case .form:
      ["application/x-www-form-urlencoded": ["schema": try catalog.schema(of: route.inputType)]]
    case .upload: ["application/octet-stream": ["schema": ["type": "string", "format": "binary"]]]
    }
  }

  private func response(_ route: RouteInfo) throws -> JSONValue {
    switch route.output {
    case .none: ["description": "Done"]
    case .json:
      [
        "description": "Done",
        "content": ["application/json": ["schema": try catalog.schema(of: route.outputType)]],
      ]
    case .download: ["description": "The file", "content": ["*/*": [:]]]
    case .redirect:
      ["description": "Where to go on", "headers": ["Location": ["schema": String.schema]]]
    case .events: ["description": "Server-sent events", "content": ["text/event-stream": [:]]]
    }
  }
}
