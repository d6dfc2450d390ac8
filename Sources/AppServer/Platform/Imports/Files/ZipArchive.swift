import API
import CArchive

extension ImportFile {
  private static let entryLimit = 200_000

  public var isZip: Bool { bytes.starts(with: [0x50, 0x4b, 3, 4]) }

  /// The wanted files of a ZIP archive, by name. Nothing is written to disk, so no name can do
  /// harm.
  public func unzipped(where isWanted: (String) -> Bool) throws -> [String: [UInt8]] {
    let damaged = Problem.unreadable(.notZip)
    return try bytes.withUnsafeBytes { source in
      let archive = archive_read_new()
      defer { archive_read_free(archive) }
      archive_read_support_format_zip_seekable(archive)
      guard archive_read_open_memory(archive, source.baseAddress, source.count) == ARCHIVE_OK else {
        throw damaged
      }
      var files: [String: [UInt8]] = [:]
      var piece = [UInt8](repeating: 0, count: 65536)
      var entry: OpaquePointer? = nil
      var entries: Int = 0
      var total: Int = 0
      while case let result = archive_read_next_header(archive, &entry), result != ARCHIVE_EOF {
        entries += 1
        guard result == ARCHIVE_OK || result == ARCHIVE_WARN else { throw damaged }
        guard entries <= Self.entryLimit else {
          throw Problem.unreadable(.tooManyFiles(limit: Self.entryLimit))
        }
        guard let name = archive_entry_pathname(entry).map({ String(cString: $0) }), isWanted(name)
        else { continue }
        var content: [UInt8] = []
        while case let count = archive_read_data(archive, &piece, piece.count), count != 0 {
          guard count > 0 else { throw damaged }
          total += count
          guard total <= Self.unpackedLimit else { throw Self.tooLarge }
          content += piece[..<count]
        }
        files[name] = content
      }
      return files
    }
  }
}
