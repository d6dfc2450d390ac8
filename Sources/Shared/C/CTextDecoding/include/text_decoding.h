#include <stddef.h>

#define ENCODING_NAME_SIZE 64

/// The text in UTF-8, to be freed by the caller. NULL when ICU knows no such encoding.
char *convert_to_utf8(const char *bytes, size_t count, const char *encoding, size_t *converted_count);

/// Writes the name that uchardet gives the encoding, which is empty when it has none.
void detect_encoding(const char *bytes, size_t count, char *name);

/// The encoding that a byte order mark names, or NULL.
const char *marked_encoding(const char *bytes, size_t count);
