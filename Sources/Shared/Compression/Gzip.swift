import CZlib

public enum Gzip {
  public enum Failure: Error {
    case damaged
    case tooLarge(limit: Int)
  }

  private static let gzipWindow: Int32 = 15 + 16
  private static let streamSize = Int32(MemoryLayout<z_stream>.size)

  public static func isCompressed(_ bytes: [UInt8]) -> Bool {
    bytes.starts(with: [0x1f, 0x8b])
  }

  /// `level` runs from 1 (fastest) to 9 (smallest).
  public static func compress(_ bytes: [UInt8], level: Int32) throws -> [UInt8] {
    var stream = z_stream()
    guard
      deflateInit2_(
        &stream,
        level,
        Z_DEFLATED,
        gzipWindow,
        8,
        Z_DEFAULT_STRATEGY,
        ZLIB_VERSION,
        streamSize
      ) == Z_OK
    else { throw Failure.damaged }
    defer { deflateEnd(&stream) }
    return try pump(bytes, through: &stream, limit: .max) { deflate($0, Z_FINISH) }
  }

  public static func decompress(_ bytes: [UInt8], limit: Int) throws -> [UInt8] {
    var stream = z_stream()
    guard inflateInit2_(&stream, gzipWindow, ZLIB_VERSION, streamSize) == Z_OK else {
      throw Failure.damaged
    }
    defer { inflateEnd(&stream) }
    return try pump(bytes, through: &stream, limit: limit) { inflate($0, Z_NO_FLUSH) }
  }

  private static func pump(
    _ bytes: [UInt8],
    through stream: z_streamp,
    limit: Int,
    step: (z_streamp) -> Int32
  ) throws -> [UInt8] {
    try bytes.withUnsafeBufferPointer { input in
      try withUnsafeTemporaryAllocation(of: UInt8.self, capacity: 32768) { piece in
        stream.pointee.next_in = UnsafeMutablePointer(mutating: input.baseAddress)
        stream.pointee.avail_in = uInt(input.count)
        var output: [UInt8] = []
        while true {
          stream.pointee.next_out = piece.baseAddress
          stream.pointee.avail_out = uInt(piece.count)
          let result = step(stream)
          output += piece.dropLast(Int(stream.pointee.avail_out))
          guard output.count <= limit else { throw Failure.tooLarge(limit: limit) }
          if result == Z_STREAM_END { return output }
          guard result == Z_OK else { throw Failure.damaged }
        }
      }
    }
  }
}
