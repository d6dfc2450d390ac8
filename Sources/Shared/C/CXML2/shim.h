#include <iconv.h>
#include <libxml/xmlversion.h>
// The system's ICU headers clash with Foundation's copy. They only add fields to a struct that is never used here.
#undef LIBXML_ICU_ENABLED
#include <libxml/HTMLparser.h>
#include <libxml/parser.h>
#include <stddef.h>

// Swift's Glibc module leaves out memmem, which is a GNU extension.
extern void *memmem(const void *, size_t, const void *, size_t);
static inline const void *findBytes(const void *text, size_t textLength, const void *wanted, size_t wantedLength) {
  return memmem(text, textLength, wanted, wantedLength);
}
