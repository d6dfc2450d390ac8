#include "text_decoding.h"

#include <stdio.h>
#include <stdlib.h>
#include <uchardet/uchardet.h>
#include <unicode/ucnv.h>

char *convert_to_utf8(const char *bytes, size_t count, const char *encoding, size_t *converted_count) {
  // No byte becomes more than three.
  size_t room = count * 3 + 4;
  char *converted = room <= INT32_MAX ? malloc(room) : NULL;
  if (!converted) return NULL;
  UErrorCode status = U_ZERO_ERROR;
  *converted_count = ucnv_convert("UTF-8", encoding, converted, room, bytes, count, &status);
  if (U_SUCCESS(status)) return converted;
  free(converted);
  return NULL;
}

void detect_encoding(const char *bytes, size_t count, char *name) {
  // uchardet passes over the pieces that come after it is sure.
  const size_t piece = 16384;
  // It distrusts the Asian encodings until it has met a few of their letters, so it is shown a file
  // several times. A large file would take too long.
  const int passes = count < 4 << 20 ? 4 : 1;
  uchardet_t detector = uchardet_new();
  for (int pass = 0; pass < passes; pass++) {
    for (size_t start = 0; start < count; start += piece) {
      uchardet_handle_data(detector, bytes + start, count - start < piece ? count - start : piece);
    }
  }
  uchardet_data_end(detector);
  snprintf(name, ENCODING_NAME_SIZE, "%s", uchardet_get_charset(detector));
  uchardet_delete(detector);
}

const char *marked_encoding(const char *bytes, size_t count) {
  UErrorCode status = U_ZERO_ERROR;
  return ucnv_detectUnicodeSignature(bytes, count < 4 ? count : 4, NULL, &status);
}
