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
      self.init(format: .png, width: big.number(at: 16, size: 4), height: big.number(at: 20, size: 4))
    } else if big.has("GIF8", at: 0) {
      self.init(format: .gif, width: little.number(at: 6, size: 2), height: little.number(at: 8, size: 2))
    } else if big.has("RIFF", at: 0), big.has("WEBP", at: 8) {
      self.init(webP: little)
    } else if bytes.starts(with: [0xFF, 0xD8]) {
      self.init(jpeg: big)
    } else {
      return nil
    }
    guard (1..<1 << 31).contains(width), (1..<1 << 31).contains(height) else { return nil }
  }

  private init(webP file: ByteReader) {
    if file.has("VP8X", at: 12) {
      self.init(format: .webP, width: file.number(at: 24, size: 3) + 1, height: file.number(at: 27, size: 3) + 1)
    } else if file.has("VP8L", at: 12) {
      let packed = file.number(at: 21, size: 4)
      self.init(format: .webP, width: packed & 0x3FFF + 1, height: (packed >> 14) & 0x3FFF + 1)
    } else {
      self.init(
        format: .webP, width: file.number(at: 26, size: 2) & 0x3FFF, height: file.number(at: 28, size: 2) & 0x3FFF)
    }
  }

  private init?(jpeg file: ByteReader) {
    var offset = 2
    var orientation = 1
    while file.number(at: offset, size: 1) == 0xFF {
      switch file.number(at: offset + 1, size: 1) {
      case 0xFF:
        offset += 1
        continue
      case 0xC0...0xC3, 0xC9...0xCB:
        let (height, width) = (file.number(at: offset + 5, size: 2), file.number(at: offset + 7, size: 2))
        self.init(format: .jpeg, width: width, height: height, orientation: orientation)
        return
      case 0xE1 where file.has("Exif\0\0", at: offset + 4):
        orientation = Self.orientation(inTIFFAt: offset + 10, of: file.bytes)
      default:
        break
      }
      offset += 2 + file.number(at: offset + 2, size: 2)
    }
    return nil
  }

  private static func orientation(inTIFFAt start: Int, of bytes: [UInt8]) -> Int {
    let tiff = ByteReader(bytes: bytes, isBigEndian: bytes.dropFirst(start).first == UInt8(ascii: "M"))
    let directory = start + tiff.number(at: start + 4, size: 4)
    let entries = (0..<tiff.number(at: directory, size: 2)).lazy.map { directory + 2 + 12 * $0 }
    return entries.first { tiff.number(at: $0, size: 2) == 0x0112 }.map { tiff.number(at: $0 + 8, size: 2) } ?? 1
  }
}

/// Reads past the end give zero, which no format takes for a valid size or marker.
private struct ByteReader {
  let bytes: [UInt8]
  let isBigEndian: Bool

  func has(_ text: String, at offset: Int) -> Bool { bytes.dropFirst(offset).starts(with: text.utf8) }

  func number(at offset: Int, size: Int) -> Int {
    guard offset + size <= bytes.count else { return 0 }
    let field = bytes[offset..<offset + size]
    return (isBigEndian ? Array(field) : field.reversed()).reduce(0) { $0 << 8 | Int($1) }
  }
}
