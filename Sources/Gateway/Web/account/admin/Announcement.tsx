import {
  api,
  Card,
  displayName,
  Field,
  Form,
  type FormValues,
  languages,
  plural,
  Screen,
  sourceLanguage,
  TextArea,
  t,
  tagOf,
  toast,
} from "kit";

const otherLanguages = languages.filter((language) => language !== sourceLanguage);

/** A part that is left empty stays as in the announcement itself. */
function translationsIn(values: FormValues) {
  const entries = otherLanguages.flatMap((language) => {
    const title = values.optional(`translations.${language}.title`);
    const body = values.optional(`translations.${language}.body`);
    if (!title && !body) return [];
    const translation = { title: title ?? values.text("title"), body: body ?? values.text("body") };
    return [[language, translation] as const];
  });
  return Object.fromEntries(entries);
}

async function send(values: FormValues) {
  const body = {
    title: values.text("title"),
    body: values.text("body"),
    translations: translationsIn(values),
  };
  const { users } = await api("POST /admin/broadcasts", { body });
  toast(plural(users, "Sent to {count} user", "Sent to {count} users"));
}

function TranslationFields({ code }: { code: string }) {
  const tag = tagOf(code);
  const language = displayName("language", tag);
  return (
    <details>
      <summary>{t("In {language}", { language })}</summary>
      <div className="stack">
        <Field
          name={`translations.${code}.title`}
          label={t("Title in {language}", { language })}
          lang={tag}
        />
        <TextArea
          name={`translations.${code}.body`}
          label={t("Message in {language}", { language })}
          lang={tag}
        />
      </div>
    </details>
  );
}

export default function Announcement() {
  return (
    <Screen title={t("Announcement")} back="/account">
      <Card>
        <Form reset submit={t("Send to everyone")} onSubmit={send}>
          <Field name="title" label={t("Title")} required />
          <TextArea name="body" label={t("Message")} required />
          {otherLanguages.map((code) => (
            <TranslationFields key={code} code={code} />
          ))}
        </Form>
      </Card>
    </Screen>
  );
}
