// GMime's objects are cast and tested by macros, which Swift cannot import.
#include "mail.h"
#include "start.h"
#include <string.h>

enum { DEEPEST_ATTACHMENT = 4 };

typedef struct {
  void (*found)(const mail_fields *, void *);
  void *context;
  size_t left;
} listener;

typedef struct {
  char *text, *html;
  listener *to;
  int depth;
} bodies;

static void report(GMimeMessage *message, listener *to, int depth);

static void read_part(GMimeObject *parent, GMimeObject *part, gpointer context) {
  bodies *body = context;
  if (GMIME_IS_MESSAGE_PART(part) && body->depth < DEEPEST_ATTACHMENT) {
    GMimeMessage *attached = g_mime_message_part_get_message(GMIME_MESSAGE_PART(part));
    if (attached) report(attached, body->to, body->depth + 1);
  }
  if (!GMIME_IS_TEXT_PART(part) || !g_mime_part_get_content(GMIME_PART(part))) return;
  GMimeContentType *type = g_mime_object_get_content_type(part);
  gboolean is_html = g_mime_content_type_is_type(type, "text", "html");
  if (!is_html && !g_mime_content_type_is_type(type, "text", "plain")) return;
  char **slot = is_html ? &body->html : &body->text;
  if (!*slot) *slot = g_mime_text_part_get_text(GMIME_TEXT_PART(part));
}

static void report(GMimeMessage *message, listener *to, int depth) {
  if (to->left == 0) return;
  to->left--;
  bodies body = {.to = to, .depth = depth};
  if (g_mime_message_get_mime_part(message)) g_mime_message_foreach(message, read_part, &body);
  mail_fields fields = {.subject = g_mime_message_get_subject(message), .text = body.text, .html = body.html};
  InternetAddress *sender = internet_address_list_get_address(g_mime_message_get_from(message), 0);
  if (sender && INTERNET_ADDRESS_IS_MAILBOX(sender)) {
    fields.sender_name = internet_address_get_name(sender);
    fields.sender_address = internet_address_mailbox_get_addr(INTERNET_ADDRESS_MAILBOX(sender));
  }
  GDateTime *date = g_mime_message_get_date(message);
  if (date) g_date_time_get_ymd(date, &fields.year, &fields.month, &fields.day);
  to->found(&fields, to->context);
  g_free(body.text);
  g_free(body.html);
}

void read_mail(const char *bytes, size_t count, size_t limit, void (*found)(const mail_fields *, void *), void *context) {
  start_gmime();
  GMimeStream *stream = g_mime_stream_mem_new_with_buffer(bytes, count);
  GMimeParser *parser = g_mime_parser_new_with_stream(stream);
  if (count >= 5 && memcmp(bytes, "From ", 5) == 0) g_mime_parser_set_format(parser, GMIME_FORMAT_MBOX);
  listener to = {found, context, limit};
  GMimeMessage *message;
  while (to.left > 0 && !g_mime_parser_eos(parser) && (message = g_mime_parser_construct_message(parser, NULL))) {
    report(message, &to, 0);
    g_object_unref(message);
  }
  g_object_unref(parser);
  g_object_unref(stream);
}
