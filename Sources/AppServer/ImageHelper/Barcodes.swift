import CZXing

/// Writes each barcode in the picture and a NUL. A blurred photo often reads better small, and a
/// dense symbol large.
func writeBarcodes(in picture: Bitmap, startingAt longestSide: Int) {
  for side in [longestSide, longestSide / 2, longestSide / 4] {
    guard let grey = picture.scaled(to: side, .fit)?.grey() else { continue }
    let count = magpie_read_barcodes(grey.pixels, grey.width, grey.height) {
      symbology,
      content,
      length in
      guard let symbology else { return }
      let bytes = UnsafeBufferPointer(start: content, count: Int(length)).filter { $0 != 0 }
      writeOutput(Array(String(cString: symbology).utf8) + bytes + [0])
    }
    if count > 0 { return }
  }
}
