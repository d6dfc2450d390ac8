import CGD

enum Framing: String {
  /// The whole picture, within a square.
  case fit
  /// The largest square in the middle of the picture.
  case square
}

/// Owns one libgd image.
final class Bitmap {
  private let image: gdImagePtr

  private init?(owning image: gdImagePtr?) {
    guard let image else { return nil }
    self.image = image
  }

  deinit { gdImageDestroy(image) }

  convenience init?(decoding bytes: [UInt8], as format: ImageHeader.Format) {
    var bytes = bytes
    let size = Int32(bytes.count)
    switch format {
    case .jpeg: self.init(owning: gdImageCreateFromJpegPtr(size, &bytes))
    case .png: self.init(owning: gdImageCreateFromPngPtr(size, &bytes))
    case .webP: self.init(owning: gdImageCreateFromWebpPtr(size, &bytes))
    case .gif: self.init(owning: gdImageCreateFromGifPtr(size, &bytes))
    }
  }

  private convenience init?(width: Int32, height: Int32) {
    self.init(owning: gdImageCreateTrueColor(width, height))
    gdImageAlphaBlending(image, 0)
  }

  private var width: Int32 { image.pointee.sx }
  private var height: Int32 { image.pointee.sy }

  /// Never enlarges.
  func scaled(to side: Int, _ framing: Framing) -> Bitmap? {
    let shorter = min(width, height)
    let (keptWidth, keptHeight) = framing == .square ? (shorter, shorter) : (width, height)
    let factor = min(1, Double(side) / Double(max(keptWidth, keptHeight)))
    func shrink(_ length: Int32) -> Int32 { max(1, Int32((Double(length) * factor).rounded())) }
    guard let result = Bitmap(width: shrink(keptWidth), height: shrink(keptHeight)) else {
      return nil
    }
    gdImageCopyResampled(
      result.image,
      image,
      0,
      0,
      (width - keptWidth) / 2,
      (height - keptHeight) / 2,
      result.width,
      result.height,
      keptWidth,
      keptHeight
    )
    return result
  }

  /// Cameras store pixels as the sensor saw them. Orientations 5 to 8 swap the axes; the rest is
  /// mirroring.
  func upright(from orientation: Int) -> Bitmap? {
    guard let result = (5...8).contains(orientation) ? transposed() : self else { return nil }
    if [2, 3, 6, 7].contains(orientation) { gdImageFlipHorizontal(result.image) }
    if [3, 4, 7, 8].contains(orientation) { gdImageFlipVertical(result.image) }
    return result
  }

  /// Only pixels are written, so location and camera data are left behind.
  func webP() -> [UInt8]? {
    var size: Int32 = 0
    guard let data = gdImageWebpPtrEx(image, &size, 82) else { return nil }
    defer { gdFree(data) }
    return Array(UnsafeRawBufferPointer(start: data, count: Int(size)))
  }

  /// Brightness, row by row, as it would look on white.
  func grey() -> (pixels: [UInt8], width: Int32, height: Int32) {
    var pixels: [UInt8] = []
    pixels.reserveCapacity(Int(width * height))
    for y in 0..<height {
      for x in 0..<width {
        let color = gdImageGetTrueColorPixel(image, x, y)
        let brightness = ((color >> 16 & 255) * 5 + (color >> 8 & 255) * 9 + (color & 255) * 2) / 16
        pixels.append(UInt8(brightness + (255 - brightness) * (color >> 24 & 127) / 127))
      }
    }
    return (pixels, width, height)
  }

  private func transposed() -> Bitmap? {
    guard let result = Bitmap(width: height, height: width) else { return nil }
    for y in 0..<height {
      for x in 0..<width {
        gdImageSetPixel(result.image, y, x, gdImageGetTrueColorPixel(image, x, y))
      }
    }
    return result
  }
}
