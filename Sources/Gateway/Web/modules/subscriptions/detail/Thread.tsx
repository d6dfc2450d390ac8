import type { Subscription } from "api-types";
import {
  Avatar,
  api,
  Button,
  Form,
  formatAgo,
  PagedList,
  Row,
  Section,
  TextArea,
  t,
  useLiveEvent,
  usePaged,
  useUser,
} from "kit";
import { nameOf } from "../wording";

export function Thread({ subscription: { id, isOwner } }: { subscription: Subscription }) {
  const messages = usePaged("GET /subscriptions/{id}/messages", { id });
  const user = useUser();
  useLiveEvent("subscription-message", messages.reload);
  const label = t("Write to the members");

  return (
    <Section title={t("Messages")}>
      <Form
        inline
        reset
        submit={t("Send")}
        onSubmit={(values) =>
          api("POST /subscriptions/{id}/messages", { id, body: { text: values.text("text") } })
        }
      >
        <TextArea name="text" rows={1} hideLabel label={label} placeholder={label} required />
      </Form>
      <PagedList query={messages} empty={null}>
        {({ id, author, text, createdAt }) => (
          <Row
            key={id}
            leading={<Avatar src={author?.avatarUrl} name={author?.name} />}
            title={<span className="prose subscriptions-message">{text}</span>}
            detail={`${nameOf(author)} · ${formatAgo(createdAt)}`}
            actions={
              (isOwner || author?.id === user?.id) && (
                <Button
                  small
                  icon="trash"
                  label={t("Delete this message")}
                  onClick={() => api("DELETE /subscription-messages/{id}", { id })}
                />
              )
            }
          />
        )}
      </PagedList>
    </Section>
  );
}
