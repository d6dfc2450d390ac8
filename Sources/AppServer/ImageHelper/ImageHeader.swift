/// What a file says about itself, read before any decoder allocates memory for its pixels.
struct ImageHeader {
  enum Format {
    case jpeg, png, webP, gif
  }

  let format: Format
  let width: Int
  let height: Int
  /// The EXIF orientation, from 1 (upright) to 8.
  var orientation = 1
}

extension ImageHeader {
  init?(_ bytes: [UInt8]) {
    let big = ByteReader(bytes: bytes, isBigEndian: true)
    let little = ByteReader(bytes: bytes, isBigEndian: false)
    if big.has("PNG\r\n", at: 1), big.has("IHDR", at: 12) {
      self.init(
        format: .png,
        width: big.number(at: 16, size: 4),
        height: big.number(at: 20, size: 4)
      )
    } else if big.has("GIF8", at: 0) {
      self.init(
        format: .gif,
        width: little.number(at: 6, size: 2),
        height: little.number(at: 8, size: 2)
      )
    } else if big.has("RIFF", at: 0), big.has("WEBP", at: 8) {
      self.init(webP: little)
    } else if bytes.starts(with: [JPEGMarker.prefix, JPEGMarker.startOfImage].map(UInt8.init)) {
      self.init(jpeg: big)
    } else {
      return nil
    }
    guard (1..<1 << 31).contains(width), (1..<1 << 31).contains(height) else { return nil }
  }

  private init(webP file: ByteReader) {
    let fourteenBits = 0x3FFF
    let width: Int
    let height: Int
    if file.has("VP8X", at: 12) {
      width = file.number(at: 24, size: 3) + 1
      height = file.number(at: 27, size: 3) + 1
    } else if file.has("VP8L", at: 12) {
      let packed = file.number(at: 21, size: 4)
      width = (packed & fourteenBits) + 1
      height = (packed >> 14 & fourteenBits) + 1
    } else {
      width = file.number(at: 26, size: 2) & fourteenBits
      height = file.number(at: 28, size: 2) & fourteenBits
    }
    self.init(format: .webP, width: width, height: height)
  }

  private init?(jpeg file: ByteReader) {
    var offset = 2
    var orientation = 1
    while file.number(at: offset, size: 1) == JPEGMarker.prefix {
      switch file.number(at: offset + 1, size: 1) {
      case JPEGMarker.prefix:
        offset += 1
        continue
      case JPEGMarker.huffmanFrames, JPEGMarker.arithmeticFrames:
        let height = file.number(at: offset + 5, size: 2)
        let width = file.number(at: offset + 7, size: 2)
        self.init(format: .jpeg, width: width, height: height, orientation: orientation)
        return
      case JPEGMarker.exif where file.has("Exif\0\0", at: offset + 4):
        orientation = Self.orientation(inTIFFAt: offset + 10, of: file.bytes)
      default:
        break
      }
      offset += 2 + file.number(at: offset + 2, size: 2)
    }
    return nil
  }

  private static func orientation(inTIFFAt start: Int, of bytes: [UInt8]) -> Int {
    let tiff = ByteReader(
      bytes: bytes,
      isBigEndian: bytes.dropFirst(start).first == UInt8(ascii: "M")
    )
    let directory = start + tiff.number(at: start + 4, size: 4)
    let orientationTag = 0x0112
    let entryLength = 12
    for index in 0..<tiff.number(at: directory, size: 2) {
      let entry = directory + 2 + entryLength * index
      if tiff.number(at: entry, size: 2) == orientationTag {
        return tiff.number(at: entry + 8, size: 2)
      }
    }
    return 1
  }
}

private enum JPEGMarker {
  static let prefix = 0xFF
  static let startOfImage = 0xD8
  static let exif = 0xE1
  static let huffmanFrames = 0xC0...0xC3
  static let arithmeticFrames = 0xC9...0xCB
}

/// Reads past the end give zero, which no format takes for a valid size or marker.
private struct ByteReader {
  let bytes: [UInt8]
  let isBigEndian: Bool

  func has(_ text: String, at offset: Int) -> Bool {
    bytes.dropFirst(offset).starts(with: text.utf8)
  }

  func number(at offset: Int, size: Int) -> Int {
    guard offset + size <= bytes.count else { return 0 }
    let field = bytes[offset..<offset + size]
    let highestFirst = isBigEndian ? Array(field) : field.reversed()
    return highestFirst.reduce(0) { number, byte in number << 8 | Int(byte) }
  }
}
