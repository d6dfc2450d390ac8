#include "text_decoding.h"

#include <stdbool.h>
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

// uchardet's table of UTF-8 lacks the characters from U+10000 to U+1FFFF, such as emoji. It is shown
// those of a plane that it has.
static char shown_byte(const char *bytes, size_t count, size_t index) {
  bool starts_plane_one = bytes[index] == '\xF0' && index + 1 < count && (bytes[index + 1] & 0xF0) == 0x90;
  return starts_plane_one ? '\xF1' : bytes[index];
}

void detect_encoding(const char *bytes, size_t count, char *name) {
  // It is sure of UTF-8 or an Asian encoding only after five of their letters, and a text may have one.
  const int passes = 5;
  // It passes over the pieces that come after it is sure.
  char piece[16384];
  uchardet_t detector = uchardet_new();
  for (int pass = 0; pass < passes; pass++) {
    for (size_t start = 0; start < count; start += sizeof piece) {
      size_t length = count - start < sizeof piece ? count - start : sizeof piece;
      for (size_t index = 0; index < length; index++) piece[index] = shown_byte(bytes, count, start + index);
      uchardet_handle_data(detector, piece, length);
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
