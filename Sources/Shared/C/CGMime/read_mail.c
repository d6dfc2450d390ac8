// GMime's objects are cast and tested by macros, which Swift cannot import.
#include "mail.h"
#include "start.h"
#include <string.h>

typedef struct {
  char *text, *html;
} bodies;

static void keep_first_bodies(GMimeObject *parent, GMimeObject *part, gpointer context) {
  bodies *found = context;
  if (!GMIME_IS_TEXT_PART(part) || !g_mime_part_get_content(GMIME_PART(part))) return;
  GMimeContentType *type = g_mime_object_get_content_type(part);
  char **slot = g_mime_content_type_is_type(type, "text", "html") ? &found->html : &found->text;
  if (!*slot) *slot = g_mime_text_part_get_text(GMIME_TEXT_PART(part));
}

static void report(GMimeMessage *message, void (*found)(const mail_fields *, void *), void *context) {
  bodies body = {0};
  if (g_mime_message_get_mime_part(message)) g_mime_message_foreach(message, keep_first_bodies, &body);
  mail_fields fields = {.subject = g_mime_message_get_subject(message), .text = body.text, .html = body.html};
  InternetAddress *sender = internet_address_list_get_address(g_mime_message_get_from(message), 0);
  if (sender && INTERNET_ADDRESS_IS_MAILBOX(sender)) {
    fields.sender_name = internet_address_get_name(sender);
    fields.sender_address = internet_address_mailbox_get_addr(INTERNET_ADDRESS_MAILBOX(sender));
  }
  GDateTime *date = g_mime_message_get_date(message);
  if (date) g_date_time_get_ymd(date, &fields.year, &fields.month, &fields.day);
  found(&fields, context);
  g_free(body.text);
  g_free(body.html);
}

void read_mail(const char *bytes, size_t count, size_t limit, void (*found)(const mail_fields *, void *), void *context) {
  start_gmime();
  GMimeStream *stream = g_mime_stream_mem_new_with_buffer(bytes, count);
  GMimeParser *parser = g_mime_parser_new_with_stream(stream);
  if (count >= 5 && memcmp(bytes, "From ", 5) == 0) g_mime_parser_set_format(parser, GMIME_FORMAT_MBOX);
  GMimeMessage *message;
  while (limit-- > 0 && !g_mime_parser_eos(parser) && (message = g_mime_parser_construct_message(parser, NULL))) {
    report(message, found, context);
    g_object_unref(message);
  }
  g_object_unref(parser);
  g_object_unref(stream);
}
