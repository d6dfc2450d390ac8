import { api } from "../api/client";
import { Field } from "../components/Fields";
import { Form } from "../components/Form";
import { VerificationNotice } from "../components/VerificationNotice";
import { t } from "../core/translate";

export function AskFriend({ onDone }: { onDone?(): void }) {
  const label = t("A friend’s e-mail address");
  return (
    <>
      <VerificationNotice
        text={t("Open the link in the mail we sent, to send and get friend requests.")}
      />
      <Form
        inline
        reset
        submit={t("Ask")}
        onSubmit={(values) =>
          api("POST /friend-requests", { body: { email: values.text("email") } })
        }
        onDone={onDone}
      >
        <Field name="email" type="email" hideLabel label={label} placeholder={label} required />
      </Form>
    </>
  );
}
