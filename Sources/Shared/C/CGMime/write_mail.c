#include "mail.h"
#include "start.h"

#include <string.h>

static GMimeObject *new_part(const char *type, const char *subtype, const void *bytes, size_t size) {
  GMimePart *part = g_mime_part_new_with_type(type, subtype);
  GMimeStream *stream = g_mime_stream_mem_new_with_buffer(bytes, size);
  GMimeDataWrapper *content = g_mime_data_wrapper_new_with_stream(stream, GMIME_CONTENT_ENCODING_DEFAULT);
  g_mime_part_set_content(part, content);
  g_mime_part_set_content_encoding(part, GMIME_CONTENT_ENCODING_BASE64);
  g_object_unref(content);
  g_object_unref(stream);
  return GMIME_OBJECT(part);
}

static GMimeObject *new_body(const outgoing_mail *mail) {
  GMimeObject *text = new_part("text", "plain", mail->text, strlen(mail->text));
  g_mime_object_set_content_type_parameter(text, "charset", "utf-8");
  if (!mail->picture) return text;

  GMimeObject *picture = new_part("image", "webp", mail->picture, mail->picture_size);
  g_mime_object_set_disposition(picture, GMIME_DISPOSITION_INLINE);
  g_mime_object_set_content_disposition_parameter(picture, "filename", "picture.webp");
  GMimeMultipart *both = g_mime_multipart_new_with_subtype("mixed");
  g_mime_multipart_add(both, text);
  g_mime_multipart_add(both, picture);
  g_object_unref(text);
  g_object_unref(picture);
  return GMIME_OBJECT(both);
}

char *write_mail(const outgoing_mail *mail) {
  start_gmime();
  GMimeMessage *message = g_mime_message_new(TRUE);
  GDateTime *date = g_date_time_new_from_unix_utc(mail->time);
  GMimeObject *body = new_body(mail);
  g_mime_message_add_mailbox(message, GMIME_ADDRESS_TYPE_FROM, mail->sender_name, mail->sender_address);
  g_mime_message_add_mailbox(message, GMIME_ADDRESS_TYPE_TO, NULL, mail->recipient);
  g_mime_message_set_subject(message, mail->subject, "utf-8");
  g_mime_message_set_date(message, date);
  g_mime_message_set_message_id(message, mail->message_id);
  g_mime_object_set_header(GMIME_OBJECT(message), "Auto-Submitted", "auto-generated", NULL);
  g_mime_message_set_mime_part(message, body);

  GMimeFormatOptions *options = g_mime_format_options_new();
  g_mime_format_options_set_newline_format(options, GMIME_NEWLINE_FORMAT_DOS);
  char *written = g_mime_object_to_string(GMIME_OBJECT(message), options);

  g_mime_format_options_free(options);
  g_object_unref(body);
  g_date_time_unref(date);
  g_object_unref(message);
  return written;
}
