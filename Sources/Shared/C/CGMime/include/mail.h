#include <stddef.h>

/// Texts are UTF-8 or NULL, and are valid only during the callback. The year is 0 where there is no date.
typedef struct {
  const char *sender_name, *sender_address, *subject, *text, *html;
  int year, month, day;
} mail_fields;

/// Calls `found` for each message of an e-mail or a mailbox, attached ones too, `limit` times at most.
void read_mail(const char *bytes, size_t count, size_t limit, void (*found)(const mail_fields *, void *), void *context);

/// Texts are UTF-8. The picture is WebP, or NULL. `time` is in seconds since 1970.
typedef struct {
  const char *sender_name, *sender_address, *recipient, *subject, *message_id, *text;
  const void *picture;
  size_t picture_size;
  long time;
} outgoing_mail;

/// The message in 7-bit lines that end in CRLF. The caller frees it.
char *write_mail(const outgoing_mail *mail);
