import CLibpq

extension ResultSet {
  private static let byteaType: Oid = 17
  private static let jsonType: Oid = 114
  private static let jsonbType: Oid = 3802

  /// Copies one of libpq's results. `layout` is an earlier result of the same statement.
  init(reading result: OpaquePointer, layout: ResultSet?) throws(DatabaseError) {
    guard [PGRES_TUPLES_OK, PGRES_COMMAND_OK].contains(PQresultStatus(result)) else {
      throw DatabaseError(reading: result)
    }
    self = layout ?? ResultSet()
    affected = Int(String(cString: PQcmdTuples(result))) ?? 0
    let columns = 0..<PQnfields(result)
    for column in columns where layout == nil {
      let kind: ColumnKind =
        switch PQftype(result, column) {
        case Self.jsonType, Self.jsonbType: .json
        case Self.byteaType: .bytes
        default: .plain
        }
      addColumn(named: String(cString: PQfname(result, column)), kind: kind)
    }
    cells.reserveCapacity(Int(PQntuples(result)) * columns.count)
    for row in 0..<PQntuples(result) {
      for column in columns {
        let isNull = PQgetisnull(result, row, column) == 1
        cells.append(isNull ? nil : String(cString: PQgetvalue(result, row, column)))
      }
    }
  }
}

extension DatabaseError {
  /// The detail field is left out, because it quotes users' data.
  fileprivate init(reading result: OpaquePointer) {
    func field(_ code: Unicode.Scalar) -> String? {
      PQresultErrorField(result, Int32(code.value)).map { String(cString: $0) }
    }
    self.init(
      field("M") ?? "The connection ended.",
      code: field("C") ?? "08006",
      constraint: field("n")
    )
  }
}
