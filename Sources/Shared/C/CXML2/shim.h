#include <libxml/xmlversion.h>
// The system's ICU headers clash with Foundation's copy. They only add fields to a struct that is never used here.
#undef LIBXML_ICU_ENABLED
#include <libxml/HTMLparser.h>
#include <libxml/parser.h>
#include <libxml/xmlreader.h>
#include <stddef.h>

// Whether each of 16 places has the word's first byte, and its last byte where that belongs.
typedef unsigned char ByteBlock __attribute__((vector_size(16)));
static inline ByteBlock likelyPlaces(const unsigned char *place, const unsigned char *word, size_t length) {
  ByteBlock starts, ends;
  __builtin_memcpy(&starts, place, 16);
  __builtin_memcpy(&ends, place + length - 1, 16);
  return (ByteBlock)((starts == word[0]) & (ends == word[length - 1]));
}

static inline int isAnySet(ByteBlock block) {
  typedef unsigned long long Halves __attribute__((vector_size(16)));
  return (((Halves)block)[0] | ((Halves)block)[1]) != 0;
}

// As memmem, which is slow on the short words that are looked for in scripts and class names.
static inline const void *findBytes(const void *text, size_t textLength, const void *wanted, size_t length) {
  const unsigned char *word = wanted, *place = text;
  if (length == 0) return text;
  if (textLength < length) return NULL;
  const unsigned char *end = place + textLength - length + 1;
  while (end - place >= 16) {
    while (end - place >= 80 &&
           !isAnySet(likelyPlaces(place, word, length) | likelyPlaces(place + 16, word, length) |
                     likelyPlaces(place + 32, word, length) | likelyPlaces(place + 48, word, length))) {
      place += 64;
    }
    ByteBlock hits = likelyPlaces(place, word, length);
    for (int offset = isAnySet(hits) ? 0 : 16; offset < 16; offset++) {
      if (hits[offset] && !__builtin_memcmp(place + offset, word, length)) return place + offset;
    }
    place += 16;
  }
  for (; place < end; place++) {
    if (*place == *word && place[length - 1] == word[length - 1] && !__builtin_memcmp(place, word, length)) return place;
  }
  return NULL;
}
