import API
import Foundation
import MagpieClient
import Runtime
import TestSupport

extension TestUser {
  /// Imports a file, and waits for the outcome of its rows.
  @discardableResult
  public func importing(
    _ kind: String,
    _ file: Data,
    _ options: ImportOptions = ImportOptions()
  ) async throws -> (
    id: Import.ID, rows: [ImportRow]
  ) {
    let id = try await client.call(ImportRoutes.start, kind, Upload(file, options: options)).id
    try await waitUntil("the import is done") {
      try await client.call(ImportRoutes.get, id).status == .done
    }
    return (id, try await client.items(ImportRoutes.rows, id, ImportRowQuery()).all())
  }

  @discardableResult
  public func importing(
    _ kind: String,
    _ text: String,
    _ options: ImportOptions = ImportOptions()
  ) async throws -> (
    id: Import.ID, rows: [ImportRow]
  ) {
    try await importing(kind, Data(text.utf8), options)
  }
}

/// A ZIP archive of these files, written by Python's library.
public func zipped(_ files: [String: String]) async throws -> Data {
  let script = """
    import io, json, sys, zipfile
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in json.load(sys.stdin).items():
            archive.writestr(name, text)
    sys.stdout.buffer.write(packed.getvalue())
    """

  return Data(
    try await Subprocess.run(
      Python.interpreter,
      ["-c", script],
      input: Array(JSON.encode(files)),
      deadline: .seconds(60)
    ).output
  )
}
