#define ZX_USE_UTF8
#include "CZXing.h"

#include <ZXing/ReadBarcode.h>

int magpie_read_barcodes(const unsigned char *grey, int width, int height,
                          void (*found)(const char *symbology, const unsigned char *content, int length)) {
  using Format = ZXing::BarcodeFormat;
  ZXing::DecodeHints hints;
  hints.setFormats(Format::EAN8 | Format::EAN13 | Format::UPCA | Format::UPCE | Format::PDF417 | Format::DataMatrix |
                   Format::Code128 | Format::QRCode | Format::DataBar);
  hints.setMaxNumberOfSymbols(8);
  // The caller scales the picture, and stops at the first size that reads.
  hints.setTryDownscale(false);
  const auto results = ZXing::ReadBarcodes({grey, width, height, ZXing::ImageFormat::Lum}, hints);
  for (const auto &result : results) {
    const auto &content = result.bytes();
    found(result.symbologyIdentifier().c_str(), content.data(), static_cast<int>(content.size()));
  }
  return static_cast<int>(results.size());
}
