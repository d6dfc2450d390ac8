import API
import Foundation
import TestSupport

/// Pictures drawn and read by Pillow: white, with a red square in the first corner as stored.
public enum TestPicture {
  public static func draw(
    _ format: String,
    width: Int,
    height: Int,
    orientation: Int = 1
  ) async throws -> Data {
    let drawn: [String: Data] = try await Python.run(
      "pictures",
      [
        "format": format, "width": "\(width)", "height": "\(height)",
        "orientation": "\(orientation)",
      ]
    )
    return try required(drawn["file"])
  }

  /// `format`, `size`, which corner is `red` when shown, and the `camera` in its EXIF data.
  public static func inspect(_ file: some Sequence<UInt8>) async throws -> [String: String] {
    try await Python.run("pictures", ["file": Data(file).base64EncodedString()])
  }
}
